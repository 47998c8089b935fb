package fields_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/fields"
	"cueline/internal/rigs"
)

// lacking names the members that version 3 brought, and that none of the items sets.
func lacking[T any](part fields.Part, list []fields.Field[T], blank T, items []T) (names []string) {
	for _, f := range list {
		sets := func(item T) bool { return !f.Equal(&item, &blank) }
		if fields.Since(part, f.Name) == fields.LatestVersion && !slices.ContainsFunc(items, sets) {
			names = append(names, string(part)+"."+f.Name)
		}
	}
	return names
}

func lackingOf[T any](kind *fields.Kind[T], items []T) []string {
	return lacking(kind.Part, kind.Fields, kind.Blank, items)
}

func TestTheFrozenSampleHasEveryMemberOfVersion3(t *testing.T) {
	d := testkit.Open(t, testkit.Path("testdata", "versions", "3.json"))
	var (
		clips   []doc.Clip
		allRigs []doc.Rig
		tracks  []doc.Track
		keys    []doc.Keyframe
		points  []doc.SpeedPoint
	)
	for _, b := range d.Bindings {
		clips, allRigs = append(clips, b.Clips...), append(allRigs, b.Rigs...)
	}
	for _, track := range d.Tracks {
		tracks, keys = append(tracks, *track), append(keys, track.Keys.Slice()...)
	}
	for _, s := range d.Shots {
		points = append(points, s.SpeedCurve...)
	}
	keyFields := append(slices.Clone(fields.KeyEditor), fields.Key.Fields[fields.Index(fields.Key.Fields, "overrides")])
	missing := slices.Concat(
		lacking(fields.Sequence.Part, fields.SequenceEditor, doc.Document{}, []doc.Document{*d}),
		lacking(fields.Binding.Part, fields.BindingEditor, doc.Binding{}, d.Bindings),
		lacking(fields.Track.Part, fields.TrackEditor, doc.Track{}, tracks),
		lacking(fields.Key.Part, keyFields, doc.Keyframe{}, keys),
		lacking(fields.Marker.Part, fields.MarkerFlow, doc.Marker{}, d.Markers),
		lacking("speedCurve", fields.SpeedPoint, doc.SpeedPoint{}, points),
		lackingOf(fields.Clip, clips), lackingOf(fields.Rig, allRigs), lackingOf(fields.Shot, d.Shots), lackingOf(fields.Waiver, d.Waivers),
	)
	older := testkit.Open(t, testkit.Path("testdata", "versions", "2.json"))
	for _, b := range older.Bindings {
		allRigs = append(allRigs, b.Rigs...)
	}
	for _, kind := range rigs.Names() {
		if !slices.ContainsFunc(allRigs, func(r doc.Rig) bool { return r.Kind == kind }) {
			missing = append(missing, "the rig "+string(kind))
		}
	}
	assert.Empty(t, missing, "add these to testdata/versions/3.json")
}
