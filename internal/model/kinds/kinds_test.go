package kinds_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

func TestATrackIsKnownByItsTypeAndThenItsPath(t *testing.T) {
	for _, c := range []struct {
		trackType doc.TrackType
		path      string
		want      *kinds.Track
	}{
		{doc.TrackProperty, "Transform.Location", kinds.Location},
		{doc.TrackEvent, "Transform.Location", kinds.Event},
		{doc.TrackAudio, "Dialogue", kinds.Sound},
		{doc.TrackProperty, "GameplayEvent", kinds.Other},
		{doc.TrackProperty, "", kinds.Other},
		{doc.TrackProperty, "Light.Color", kinds.LightColour},
		{doc.TrackProperty, "Cape.TintColor", kinds.OtherColour},
		{doc.TrackProperty, "Joint.hand.r.Rotation", kinds.JointRotation},
		{doc.TrackProperty, "Joint.Rotation", kinds.Other},
		{doc.TrackProperty, "Rig.Crane.yaw", kinds.RigNumber},
	} {
		assert.Same(t, c.want, kinds.Of(&doc.Track{Type: c.trackType, Path: c.path}), c.path)
	}
}

func TestARigPathGivesItsRestValueAndUnit(t *testing.T) {
	b := doc.Binding{Rigs: []doc.Rig{{ID: "Aim.2", Kind: doc.RigLookAt, Offset: doc.Vector{Z: 150}}}}
	assert.Equal(t, doc.FloatValue(150), kinds.Rest(&b, "Rig.Aim.2.offset.z"))
	assert.Equal(t, rigs.Centimetres, kinds.UnitOf(&doc.Track{Path: "Rig.Aim.2.offset.z"}))
	rig, number := kinds.RigNumberOf(&b, "Rig.Aim.2.progress")
	assert.Equal(t, "Aim.2", rig.ID)
	assert.Nil(t, number, "a LookAt has no progress")
}

func TestEveryNumberOfARigCanBeAnimated(t *testing.T) {
	var rig doc.Rig
	for _, kind := range rigs.Names() {
		for _, number := range rigs.Of(kind).Numbers {
			number.Set(&rig, 1)
		}
	}
	assert.Equal(t, doc.Vector{X: 1, Y: 1, Z: 1}, rig.Offset)
	for field, value := range reflect.ValueOf(rig).Fields() {
		assert.False(t, value.CanFloat() && value.IsZero(), "no kind of rig lists %s", field.Name)
	}
}
