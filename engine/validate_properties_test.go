package engine_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/quickfix"
)

func trackOn(path string, value doc.Value) *doc.Document {
	d := testkit.OneTrack([]int{0}, value)
	d.Tracks[0].Path = path
	return d
}

// fixOnly applies the first fix of d's only issue, which must be a warning of that type, and checks that none is left.
func fixOnly(t *testing.T, d *doc.Document, want engine.IssueType) *doc.Document {
	t.Helper()
	issues := slices.Collect(engine.Validate(d).All())
	require.Len(t, issues, 1)
	require.Equal(t, want, issues[0].Type)
	require.Equal(t, engine.SeverityWarning, issues[0].Severity())
	fixed, err := quickfix.For(d, issues[0])[0].Apply(d)
	require.NoError(t, err)
	assert.Empty(t, slices.Collect(engine.Validate(fixed).All()))
	return fixed
}

func TestAMisspelledPathNamesTheNearest(t *testing.T) {
	number, vector, rotator := doc.FloatValue(1), doc.VectorValue(1, 1, 1), doc.RotatorValue(0, 0, 0)
	for _, c := range []struct {
		typed, want string
		value       doc.Value
	}{
		{"Transform.Locaton", "Transform.Location", vector}, {"transform.location", "Transform.Location", vector},
		{"Transform.Rotaiton", "Transform.Rotation", rotator}, {"Transform.Scale ", "Transform.Scale", vector},
		{"Light.Colour", "Light.Color", vector}, {"light.Color", "Light.Color", vector}, {"fade", "Fade", number},
		{"Visiblity", "Visibility", doc.BoolValue(true)}, {"Joint.hand.r.Rotaton", "Joint.hand.r.Rotation", rotator},
		{"morph.Smile", "Morph.Smile", number},
	} {
		assert.Equal(t, c.want, fixOnly(t, trackOn(c.typed, c.value), engine.MisspelledPropertyPath).Tracks[0].Path)
	}
	for _, path := range []string{
		"Face", "Door.Open", "Material.TintColor", "Audio.Offset", "Audio.Pitch", "Clip.Walk.Time", "Morph.0", "Light.Radius",
		"Joint.hips.Stiffness", "CineCamera.FocalLength", "Title",
	} {
		assert.Empty(t, slices.Collect(engine.Validate(trackOn(path, number)).All()), path)
	}
}

func TestKeysOfTheWrongTypeAreConverted(t *testing.T) {
	fixed := fixOnly(t, trackOn(doc.PathVisibility, doc.FloatValue(1)), engine.WrongValueType)
	assert.Equal(t, doc.BoolValue(true), fixed.Tracks[0].Keys.At(0).Value)
	assert.Empty(t, slices.Collect(engine.Validate(trackOn(doc.PathSubtitle, doc.NameValue("Halt"))).All()))
}

func TestTwoTracksOnOneProperty(t *testing.T) {
	d := trackOn("Door.Open", doc.FloatValue(1))
	d.Tracks = append(d.Tracks, doc.NewTrack("Again", "", doc.TrackProperty, "B", "Door.Open", d.Tracks[0].Keys.At(0)))
	assert.True(t, fixOnly(t, d, engine.DuplicateProperty).Tracks[1].Muted)
	for _, fires := range []doc.TrackType{doc.TrackEvent, doc.TrackAudio} {
		d.Tracks[0].Type, d.Tracks[1].Type = fires, fires
		assert.Empty(t, slices.Collect(engine.Validate(d).All()))
	}
}
