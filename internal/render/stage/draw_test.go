package stage

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
)

func picked(s *Stage, x, y float64) string {
	id, _ := s.Pick(paint.Point{X: x, Y: y})
	return id
}

func TestTheNearerStandInShowsInAnyOrder(t *testing.T) {
	bindings := []doc.Binding{at("near", "", 300, 0, 0, scaled(1, -1, 1)),
		at("far", "", 600, 0, -120, scaled(9, 9, 2)), at("Cam", "", 0, 0, 120, seeing(90))}
	for range 2 {
		s, _ := drawnThroughCamera(sceneOf(bindings...))
		assert.Equal(t, "near", picked(s, 320, 180))
		assert.Equal(t, "far", picked(s, 380, 180))
		assert.Empty(t, picked(s, 600, 180))
		// The back of the mirrored figure is 9 cm from its middle; its front would be beyond it.
		_, nearness := s.solids.nearest(paint.Point{X: 320, Y: 180})
		assert.InDelta(t, 291, 1/nearness, 1)
		slices.Reverse(bindings)
	}
}

func TestAPathIsHiddenBehindAStandInButNotBeforeIt(t *testing.T) {
	for x, hidden := range map[float64]bool{600: true, 200: false} {
		d := sceneOf(at("a", "", 300, 0, 0), at("b", "", 0, 0, 0), at("Cam", "", 0, 0, 120, seeing(90)))
		animate(d, "b", doc.PathLocation, doc.VectorValue(x, -999, 120), doc.VectorValue(x, 999, 120))
		s, plain := drawnThroughCamera(d)
		s.Selected = "b"
		withPath := picture(s, 640, 360, 0)
		assert.NotEqual(t, plain.RGBAAt(250, 180), withPath.RGBAAt(250, 180))
		assert.Equal(t, hidden, plain.RGBAAt(320, 180) == withPath.RGBAAt(320, 180))
	}
}

func TestNothingOfAnEarlierPictureRemains(t *testing.T) {
	d := testkit.WalkShot(t)
	edited := d.WithTrack(0, d.Tracks[0].WithKeys(doc.NewKeys(d.Tracks[0].Keys.Slice()[1:]...)))
	programs := []*engine.Program{engine.Compile(d), engine.Compile(edited), engine.Compile(doc.New(doc.DefaultSequence()))}
	used := New(programs[0])
	testkit.Property(t, func(t *rapid.T) {
		fresh := New(rapid.SampledFrom(programs).Draw(t, "program"))
		fresh.Light, fresh.ThroughCamera = rapid.Bool().Draw(t, "light"), rapid.Bool().Draw(t, "camera")
		fresh.Selected = rapid.SampledFrom([]string{"", "Binding.Actor.Guard", "Binding.Global"}).Draw(t, "selected")
		width, frame := rapid.SampledFrom([]int{240, 301}).Draw(t, "width"), rapid.Float64Range(0, 300).Draw(t, "frame")
		want := picture(fresh, width, 101, frame)
		used.SetProgram(fresh.program)
		used.SetViewpoint(fresh.Viewpoint())
		used.Light, used.ThroughCamera, used.Selected = fresh.Light, fresh.ThroughCamera, fresh.Selected
		assert.True(t, bytes.Equal(want.Pix, picture(used, width, 101, frame).Pix))
	})
}

func TestAnyNumbersCanBeDrawnAndDragged(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-300, 300), rapid.Float64(),
		rapid.SampledFrom([]float64{0, 1, 1e-200, 1e17, math.MaxFloat64, -math.MaxFloat64}))
	testkit.Property(t, func(t *rapid.T) {
		ids := []string{"a", "b", "c", "Cam"}
		d := sceneOf()
		for _, id := range ids {
			n := rapid.SliceOfN(number, 10, 10).Draw(t, id)
			parent := rapid.SampledFrom(append(ids, "", "", "")).Draw(t, "parent")
			d.Bindings = append(d.Bindings, at(id, parent, 0, 0, 0, turned(n[3], n[4], n[5]), scaled(n[6], n[7], n[8]), seeing(n[9])))
			animate(d, id, doc.PathLocation, doc.VectorValue(n[0], n[1], n[2]), doc.VectorValue(n[2], n[0], n[1]))
		}
		s := New(engine.Compile(d))
		s.ThroughCamera, s.Selected = rapid.Bool().Draw(t, "camera"), rapid.SampledFrom(ids).Draw(t, "selected")
		img := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 90).Draw(t, "height")))
		s.Draw(img, rapid.SampledFrom([]float64{1, 1.3, 2}).Draw(t, "scale"), rapid.Float64Range(0, 10).Draw(t, "frame"))
		assert.True(t, img.Opaque())
		for _, l := range s.labels {
			slide := s.Lens().StartDrag(s.poses[l.node].Origin, l.plate.Centre())
			assert.True(t, vectors.Finite(slide.To(paint.Pt(30, 5), rapid.Bool().Draw(t, "vertical"))))
		}
	})
}

// crowdOf returns that many actors, each walking a circle in that many keys.
func crowdOf(actors, keys int) *doc.Document {
	d := sceneOf()
	d.Duration = 10 * keys
	for i := range actors {
		values := make([]doc.Value, keys)
		for k := range values {
			sin, cos := math.Sincos(float64(i) + float64(k)/100)
			values[k] = doc.VectorValue(float64(i%40)*200+80*cos, float64(i/40)*200+80*sin, 0)
		}
		d.Bindings = append(d.Bindings, at(fmt.Sprint("Actor.", i), "", 0, 0, 0))
		animate(d, d.Bindings[i].ID, doc.PathLocation, values...)
	}
	return d
}

func BenchmarkDraw(b *testing.B) {
	walk, many := engine.Compile(testkit.WalkShot(b)), engine.Compile(crowdOf(1000, 1000))
	for _, c := range []struct {
		name           string
		program        *engine.Program
		scale          int
		camera, edited bool
	}{
		{"walk shot", walk, 1, false, false}, {"walk shot at scale 2", walk, 2, false, false},
		{"walk shot through its cameras", walk, 1, true, false}, {"walk shot after an edit", walk, 1, false, true},
		{"a million keys", many, 1, false, false}, {"a million keys after an edit", many, 1, false, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, img := New(c.program), image.NewRGBA(image.Rect(0, 0, 900*c.scale, 300*c.scale))
			s.ThroughCamera, s.Selected = c.camera, c.program.Document().Bindings[0].ID
			s.Draw(img, float64(c.scale), 0)
			for frame := 0; b.Loop(); frame++ {
				if c.edited {
					s.SetProgram(s.program.Update(s.program.Document().Clone()))
				}
				s.Draw(img, float64(c.scale), float64(frame%300))
			}
		})
	}
}
