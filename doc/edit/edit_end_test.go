package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
)

// fading has shots of 60 and 40 frames, a take of the second that lasts 70, and a fade in and out on those frames.
func fading(frames ...int) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 200))
	d.Bindings = []doc.Binding{doc.NewBinding("C", doc.BindingCamera, "C"), doc.NewBinding("G", doc.BindingGlobal, "")}
	d.Shots = []doc.Shot{
		{ID: "A", CameraBindingID: "C", OutFrame: 60},
		{ID: "B", CameraBindingID: "C", InFrame: 60, OutFrame: 100},
		{ID: "Long", CameraBindingID: "C", InFrame: 60, OutFrame: 130, Disabled: true},
	}
	var keys []doc.Keyframe
	for i, value := range []float64{1, 0, 0, 1} {
		keys = append(keys, doc.NewKeyframe(frames[i], doc.FloatValue(value), doc.SpecLinear))
	}
	d.Tracks = []*doc.Track{doc.NewTrack("Fade", "", doc.TrackProperty, "G", doc.PathFade, keys...)}
	d.Tracks[0].OnEdit = true
	return d
}

func TestAClosingFadeFollowsEveryChangeOfTheEditsLength(t *testing.T) {
	for _, early := range []int{0, 5} {
		d := fading(0, 10, 80-early, 100-early)
		check := func(name string, length int) func(*doc.Document, error) {
			return func(out *doc.Document, err error) {
				assert.Equal(t, []int{0, 10, length - 20 - early, length - early}, testkit.Frames(must(t)(out, err).Tracks[0]), name)
			}
		}
		check("trim out", 125)(edit.TrimShot(d, 1, edit.ShotOut, 25))
		check("trim in", 97)(edit.TrimShot(d, 0, edit.ShotIn, 3))
		check("add", 150)(edit.AddShot(d, 0, "C", doc.FrameRange{End: 50}))
		check("duplicate", 160)(edit.DuplicateShot(d, 0))
		check("disable", 60)(edit.SetShotDisabled(d, 1, true))
		check("enable", 170)(edit.SetShotDisabled(d, 2, false))
		check("switch", 130)(edit.UseTake(d, 2))
		check("delete", 40)(edit.DeleteShot(d, 0))
		check("slow down", 160)(edit.SetShotSpeed(d, 0, 0.5))
	}
}

func TestAFadeWithNoRoomGoesFaster(t *testing.T) {
	out := must(t)(edit.DeleteShot(fading(0, 30, 50, 100), 0))
	assert.Equal(t, []int{0, 12, 20, 40}, testkit.Frames(out.Tracks[0]))
}

func TestAFadeInTheMiddleOfTheEditStays(t *testing.T) {
	out := must(t)(edit.TrimShot(fading(0, 10, 40, 60), 1, edit.ShotOut, 25))
	assert.Equal(t, []int{0, 10, 40, 60}, testkit.Frames(out.Tracks[0]))
}
