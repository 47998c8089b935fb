package stage

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/paint"
)

func TestNamesKeepClearOfHeadsGizmosAndEachOther(t *testing.T) {
	shown, wanted := 0, 0
	testkit.Property(t, func(t *rapid.T) {
		d := sceneOf()
		var heads []vec
		for i := range rapid.IntRange(2, 4).Draw(t, "actors") {
			x, y := testkit.Number(t, -200, 200), testkit.Number(t, -200, 200)
			d.Bindings = append(d.Bindings, at(fmt.Sprint("Actor.", i), "", x, y, 0),
				at(fmt.Sprint("Cam", i), "", x+testkit.Number(t, -80, 80), y+testkit.Number(t, -80, 80), testkit.Number(t, 80, 170)))
			// The figure's head runs from 154 to 180.
			heads = append(heads, vec{x, y, 156}, vec{x, y, 178}, vec{x + 9, y, 168}, vec{x - 9, y, 168}, vec{x, y + 9, 168}, vec{x, y - 9, 168})
		}
		s, gizmo := New(engine.Compile(d)), paint.Box(testkit.Number(t, 200, 300), testkit.Number(t, 50, 150), 50, 50)
		s.Gizmos = func(*paint.Canvas) { s.Room().Take(gizmo) }
		s.SetViewpoint(Viewpoint{Target: doc.Vector{Z: 120}, Yaw: testkit.Number(t, 0, 360), Pitch: testkit.Number(t, -80, 0),
			Distance: testkit.Number(t, 1200, 4000)})
		picture(s, 560, 300, 0)
		for n, l := range s.labels {
			require.False(t, l.plate.Overlaps(gizmo))
			for _, other := range s.labels[:n] {
				require.Less(t, l.plate.SharedArea(other.plate), 1e-3)
			}
			for _, point := range heads {
				at, _, _ := s.lens.Project(point)
				require.False(t, l.plate.Contains(at), "%s hides %v", d.Bindings[l.node].ID, point)
			}
		}
		shown, wanted = shown+len(s.labels), wanted+len(d.Bindings)
	})
	assert.Greater(t, shown, wanted*95/100, "names move, and are seldom left out")
}

// closeUp sees an actor from 100 away, at 90° across 640 units: a centimetre is 3.2 units, and the camera's height is at 180.
func closeUp(heights ...float64) *Stage {
	d := sceneOf(at("Cam", "", 0, 0, 0, seeing(90)), at("Actor.A", "", 100, 0, 0))
	var places []doc.Value
	for _, height := range heights {
		places = append(places, doc.VectorValue(0, 0, height))
	}
	animate(d, "Cam", doc.PathLocation, places...)
	animate(d, "Actor.A", doc.PathSubtitle, doc.StringValue("Hello"), doc.StringValue("Hello"), doc.StringValue("Bye"))
	d.Bindings = append(d.Bindings, doc.NewBinding("G", doc.BindingGlobal, ""))
	animate(d, "G", doc.PathFade, doc.FloatValue(1)) // so that only the text shows
	s := New(engine.Compile(d))
	s.ThroughCamera, s.NoLabels, s.NoOverlays = true, true, true
	return s
}

func subtitleIsAtTheTop(t *testing.T, s *Stage, frame float64) bool {
	t.Helper()
	img := picture(s, 640, 360, frame)
	top, foot := brightest(img, image.Rect(0, 0, 640, 90)) > 0, brightest(img, image.Rect(0, 270, 640, 360)) > 0
	require.NotEqual(t, top, foot)
	return top
}

func TestASubtitleLeavesAFaceAtTheFootOfThePicture(t *testing.T) {
	assert.False(t, subtitleIsAtTheTop(t, closeUp(167), 0), "the face is in the middle")
	assert.True(t, subtitleIsAtTheTop(t, closeUp(210), 0), "the head's middle is at 180 + 43 × 3.2")
}

func TestASubtitleKeepsItsPlaceWhileItShows(t *testing.T) {
	used := closeUp(167, 210, 210, 167)
	for _, frame := range []float64{0, 19, 7.5} {
		assert.True(t, subtitleIsAtTheTop(t, used, frame), "frame %v", frame)
		assert.True(t, subtitleIsAtTheTop(t, closeUp(167, 210, 210, 167), frame), "frame %v, drawn first", frame)
	}
	assert.False(t, subtitleIsAtTheTop(t, closeUp(210, 167, 167), 20), "the next line has its own place")
}
