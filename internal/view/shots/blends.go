package shots

import (
	"fmt"
	"image/color"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/sys/scalar"
	"cueline/internal/view"
	"cueline/internal/view/words"
)

// blend is a camera blend as the strip shows it. The other camera has all the picture on the frame cut, and none on the frame free.
type blend struct {
	// shot is None for the blend to the gameplay camera.
	shot      int
	cut, free int
	colour    color.NRGBA
}

// blends returns those of the shots in view, and the one to the gameplay camera.
func (s *Strip) blends() (all []blend) {
	scene, laid, blockOf := s.editor.Scene(), s.transport().Edit(), Blocks(s.editor)
	for i := range s.shotsInView() {
		if frames := scene.BlendFrames(i); frames > 0 {
			b := blend{i, laid.Start(i), laid.Start(i) + frames, s.editor.Palette.Dim}
			if before := laid.Before(i); before != pose.None {
				b.colour = blockOf(before).Colour
			}
			all = append(all, b)
		}
	}
	if _, out, length := scene.GameplayBlends(); out > 0 && scene.HasEdit() {
		all = append(all, blend{pose.None, length, length - out, s.editor.Palette.Dim})
	}
	return all
}

// drawBlends shades, over each blend, how much of the camera is still the other one.
func (s *Strip) drawBlends(c *paint.Canvas) {
	const steps = 16
	body := s.body()
	for _, b := range s.blends() {
		cut, free := s.X(float64(b.cut)), s.X(float64(b.free))
		var outline []paint.Point
		for n := range steps + 1 {
			x := float64(n) / steps
			outline = append(outline, paint.Pt(cut+(free-cut)*x, body.Y+body.H*scalar.Smoothstep(x)))
		}
		c.FillPolygon(append(outline, paint.Pt(cut, body.Bottom())), paint.Fade(b.colour, 0.55))
		c.Polyline(outline, 1.2, s.editor.Palette.Text)
	}
}

// blendHandles returns a handle on the free end of each blend.
func (s *Strip) blendHandles() (all []handle) {
	for _, b := range s.blends() {
		frames, direction := b.free-b.cut, 1.0
		set := func(d *doc.Document, frames int) (*doc.Document, error) { return edit.SetBlend(d, b.shot, frames) }
		if b.shot == pose.None {
			frames, direction, set = -frames, -1, edit.SetBlendOut
		}
		scale := s.time().Scale
		all = append(all, handle{
			at: paint.Pt(s.X(float64(b.free)), s.body().Bottom()-2), shot: b.shot, square: true, label: "Change blend", cursor: view.Sideways,
			describe: func(d *doc.Document) string { return DescribeBlend(d, b.shot) },
			hint:     "Drag to change it; right-click to remove it",
			drag: func(d *doc.Document, dx, _ float64) (*doc.Document, error) {
				return set(d, max(frames+int(math.Round(direction*dx/scale)), 0))
			},
			remove: func(d *doc.Document) (*doc.Document, error) { return set(d, 0) },
		})
	}
	return all
}

// DescribeBlend words the blend with which shot i starts, or for None the one that ends the edit.
func DescribeBlend(d *doc.Document, i int) string {
	const gameplay = "the gameplay camera"
	unseen := ""
	if d.GameplayCameraID == "" {
		unseen = " (to see it, pick one in the inspector)"
	}
	if i == pose.None {
		return fmt.Sprintf("Blends to %s over %s%s", gameplay, words.Count(d.BlendOutFrames, "frame"), unseen)
	}
	shot, before := d.Shots[i], pose.EditOf(d).Before(i)
	frames := words.Count(min(shot.BlendFrames, shot.Length()), "frame")
	switch {
	case shot.BlendFrames <= 0:
		return shot.Label() + " starts with a cut"
	case before == pose.None:
		return fmt.Sprintf("%s blends from %s over %s%s", shot.Label(), gameplay, frames, unseen)
	case d.Shots[before].CameraBindingID == shot.CameraBindingID:
		return fmt.Sprintf("%s has the camera of %s, so its blend of %s changes nothing", shot.Label(), d.Shots[before].Label(), frames)
	}
	return fmt.Sprintf("%s blends from %s over %s", shot.Label(), d.Shots[before].Label(), frames)
}
