package words

import (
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
