package engine

import (
	"fmt"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

var (
	knownTrackTypes = doc.TrackTypes()
	knownChannels   = slices.Concat(doc.ChannelsOf(doc.TypeVector), doc.ChannelsOf(doc.TypeRotator))
)

// trackName names a track with its binding, since many tracks are called "Location".
func trackName(t *doc.Track) string {
	if t.BindingID == "" {
		return strconv.Quote(t.Label())
	}
	return strconv.Quote(doc.BindingLabel(t.BindingID) + ": " + t.Label())
}

// trackIndex is what the check of one track needs to know of the others, and of the bindings.
type trackIndex struct {
	ids *idSet
	// propertyTracks holds the first unmuted track on each property that has channels, and on each of those.
	propertyTracks map[drivenPart]*doc.Track
	rigs           map[[2]string]doc.RigKind // by the ids of the binding and the rig
	// properties holds the first unmuted track of whole values that has been checked, by its binding and path.
	properties map[[2]string]*doc.Track
}

type drivenPart struct {
	bindingID, path string
	channel         doc.Channel
}

func newTrackIndex(d *doc.Document) *trackIndex {
	x := &trackIndex{ids: newIDSet(len(d.Tracks)), propertyTracks: map[drivenPart]*doc.Track{}, rigs: map[[2]string]doc.RigKind{}}
	x.properties = make(map[[2]string]*doc.Track, len(d.Tracks))
	for i := range d.Bindings {
		for _, r := range slices.Backward(d.Bindings[i].Rigs) {
			x.rigs[[2]string{d.Bindings[i].ID, r.ID}] = r.Kind
		}
	}
	if slices.ContainsFunc(d.Tracks, func(t *doc.Track) bool { return t.Channel != "" }) {
		for _, t := range slices.Backward(d.Tracks) {
			if !t.Muted {
				x.propertyTracks[drivenPart{t.BindingID, t.Path, t.Channel}] = t
			}
		}
	}
	return x
}

func (v *validation) checkTrack(i int, index *trackIndex) {
	t := v.doc.Tracks[i]
	subject := Issue{TrackID: t.ID, BindingID: t.BindingID, Place: Place{Part: PartTrack, Index: i}}
	switch earlier, seen := index.ids.add(t.ID); {
	case t.ID == "":
		v.add(subject, MissingTrackID, fmt.Sprintf("Track number %d has no id. Give it one.", i+1))
	case seen && earlier == t.ID:
		v.add(subject, DuplicateTrack, fmt.Sprintf("Two tracks have the id %q. Give the later one a new id.", t.ID))
	case seen:
		v.add(subject, IDsDifferOnlyByCase, caseMessage("Track", earlier, t.ID))
	}
	if !slices.Contains(knownTrackTypes, t.Type) {
		v.add(subject, InvalidTrackType, fmt.Sprintf(
			"Track %s has the unknown type %q. Choose Transform, Property, Camera, Event or Audio.", trackName(t), t.Type))
	}
	if _, bound := v.bindings[t.BindingID]; !bound {
		v.add(subject, UnknownTrackBinding, fmt.Sprintf(
			"Track %q points at the binding %q, which does not exist. Choose another, or add it.", t.Label(), t.BindingID))
	}
	if t.Type.NeedsPath() && t.Path == "" {
		v.add(subject, MissingPropertyPath, fmt.Sprintf(
			"Track %s has no property path. Name what it drives, such as Transform.Location.", trackName(t)))
	} else if t.Type.NeedsPath() && isNone(t.Path) {
		v.addNone(subject, "Track "+trackName(t), "property path")
	}
	if t.Keys.Len() == 0 {
		v.add(subject, EmptyTrack, fmt.Sprintf("Track %s has no keys. Add a key, or delete the track.", trackName(t)))
	}
	if t.Channel != "" {
		v.addProblems(subject, InvalidChannel, "Track "+trackName(t), index.channelProblems(t))
	}
	if _, ofRig := kinds.RigNumber.NameIn(t.Path); ofRig && v.usesScenes() {
		v.addProblems(subject, InvalidRigTrack, "Track "+trackName(t), index.rigProblems(t))
	}
	v.checkProperty(subject, t, index)
	v.checkUnknown(subject, t.Unknown...)
}

func holdsFloats(t *doc.Track) bool {
	return t.ValueType() == doc.TypeFloat || t.ValueType() == doc.Untyped
}

func (x *trackIndex) channelProblems(t *doc.Track) (f problems) {
	whole, _ := t.Channel.Place()
	knownName(&f, "channel", t.Channel, knownChannels)
	if f != nil {
		return f
	}
	f.unless(holdsFloats(t), "is one channel, but holds %s keys. Make them Floats", t.ValueType())
	if wanted := kinds.Of(t).ValueType(); wanted != doc.Untyped && wanted != whole {
		f.unless(false, "is the channel %s of %s, a %s with no such channel. Choose another channel or path", t.Channel, t.Path, wanted)
		return f
	}
	if t.Muted {
		return f
	}
	for _, channel := range append([]doc.Channel{""}, knownChannels...) {
		other := x.propertyTracks[drivenPart{t.BindingID, t.Path, channel}]
		switch its, _ := channel.Place(); {
		case other == nil || other == t:
		case channel == "" || channel == t.Channel:
			f.unless(false, "drives the channel %s of %s, and so does %q. Mute or delete one of them", t.Channel, t.Path, other.Label())
		case its != whole && kinds.Of(t).ValueType() == doc.Untyped:
			f.unless(false, "makes %s a %s, but %q makes it a %s. Choose channels of one type", t.Path, whole, other.Label(), its)
			return f
		}
	}
	return f
}

func (x *trackIndex) rigProblems(t *doc.Track) (f problems) {
	id, number := kinds.SplitRigPath(t.Path)
	kind, known := x.rigs[[2]string{t.BindingID, id}]
	f.unless(known, "animates %s, but its binding has no such rig. Add the rig, or delete the track", t.Path)
	if row := rigs.Of(kind); known && (number == nil || row.Number(number.Member) == nil) {
		var members []string
		for _, n := range row.Numbers {
			members = append(members, n.Member)
		}
		f.unless(false, "animates %s, which is no number of that rig. Choose one of %v", t.Path, members)
	}
	f.unless(holdsFloats(t) || !known, "animates a rig's number, but holds %s keys. Make them Floats", t.ValueType())
	return f
}

// checkCuts is separate from checkKeys since it depends on the bindings.
func (v *validation) checkCuts(i int) {
	t := v.doc.Tracks[i]
	if !slices.Contains(cameraPaths, t.Path) {
		return
	}
	for j, k := range t.Keys.All() {
		if k.Value.Type() != doc.Untyped && v.bindings[k.Value.Text()] != doc.BindingCamera {
			v.add(keyIssue(t, i, j, k.ID), UnknownCameraCut, fmt.Sprintf(
				"The cut on frame %d of %s goes to %q, which is no camera. Choose a Camera binding.", k.Frame, trackName(t), k.Value))
		}
	}
}

// cameraPaths spares each track a search of the table of kinds on every edit.
var cameraPaths = func() (paths []string) {
	for _, kind := range kinds.Tracks() {
		if kind.Has(kinds.NamesCamera) {
			paths = append(paths, kind.Path)
		}
	}
	return paths
}()

// checkEditEnd is separate from checkKeys since it depends on the shots.
func (v *validation) checkEditEnd(i int) {
	t := v.doc.Tracks[i]
	if !t.OnEdit || v.editLength <= 0 {
		return
	}
	for j, k := range t.Keys.All() {
		if k.Frame > v.editLength {
			v.add(keyIssue(t, i, j, k.ID), FrameOutOfRange, fmt.Sprintf(
				"The key on frame %d of %s is past the end of the edit, frame %d. Move it, or lengthen the edit.", k.Frame, trackName(t),
				v.editLength))
		}
	}
}
