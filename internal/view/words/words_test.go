package words

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
)

func TestAColourHasChannelsOfItsOwn(t *testing.T) {
	assert.Equal(t, []string{"R", "G", "B"}, Channels(doc.PathLightColor, doc.TypeVector))
	assert.Equal(t, []string{"X", "Y", "Z"}, Channels(doc.PathLocation, doc.TypeVector))
}

func TestLabels(t *testing.T) {
	assert.Equal(t, "01:01:01:12", Timecode(3661*30+12, doc.NewFrameRate(29.97)))
	assert.Equal(t, "1.4 s", InSeconds.Label(42, doc.NewFrameRate(30)))
	assert.Equal(t, []string{"0.3", "123457", "-1e-09"}, []string{Short(0.1+0.2, 7), Short(123456.7, 4), Short(-1e-9, 4)})
	assert.Equal(t, "1,200,000 keys", Count(1_200_000, "key"))
}

func TestAnUnnamedTrackIsCalledAfterItsKind(t *testing.T) {
	for path, want := range map[string]string{doc.PathLocation: "Location",
		"Rig.Orbit.yaw": "Orbit Yaw", "Door.Angle": "Track.7", "": "Track.7"} {
		assert.Equal(t, want, Property(&doc.Track{ID: "Track.7", Path: path}))
		assert.Equal(t, "Mine", Property(&doc.Track{ID: "Track.7", Path: path, Name: "Mine"}))
	}
}

type ids []string

func (all ids) Find(id string) int { return slices.Index(all, id) }

func TestBindingsAreNamedWithoutPrefixesAndToldApart(t *testing.T) {
	all := ids{
		"Binding.Camera.Crane", "Binding.Actor.Hero", "Binding.Camera.Hero", "Binding.Hero",
		"Binding.Camera.2", "Dr.No", "A", "Binding.A",
	}
	var names []string
	for _, id := range all {
		names = append(names, Binding(all, id))
	}
	assert.Equal(t, []string{"Crane", "Hero (Actor)", "Hero (Camera)", "Hero", "Camera.2", "Dr.No", "A", "Binding.A"}, names)
}
