package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"path"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/cast"
	"cueline/internal/model/timing"
	"cueline/internal/view"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var clipSection = section{
	Build: buildClip,
	Shape: func(in *Context) string {
		c := selectedClip(in)
		return c.ID + "|" + c.Animation + "|" + c.Source + "|" + c.MaskNode + fmt.Sprint(c.Layer > 0, c.MatchStride)
	},
}

// selectedClip returns a blank one to a field that outlives its clip.
func selectedClip(in *Context) doc.Clip {
	if _, c := in.Shell.Editor.Rows.Clip(); c != nil {
		return *c
	}
	return doc.Clip{}
}

// strideNote tells what Match Stride does to the selected clip.
func strideNote(in *Context) string {
	scene, binding, c := in.Shell.Editor.Scene(), in.Session.Selection().Binding, selectedClip(in)
	if c.ID == "" {
		return ""
	}
	gait, err := scene.Gait(binding, &c)
	switch moves := scene.Moves(binding); {
	case err != nil:
		return fmt.Sprintf("It plays at its own speed, since %v.", err)
	case gait.Velocity.Len() == 0:
		return "Its animation is not loaded."
	case moves.Max <= float64(c.StartFrame) || moves.Min >= float64(c.EndFrame):
		return "It holds its pose until a Path or keys move the binding."
	}
	return fmt.Sprintf("Its natural pace is %.0f cm/s.", gait.Velocity.Len())
}

func buildClip(in *Context, f *form.Form) {
	editor := in.Shell.Editor
	read := func() doc.Clip { return selectedClip(in) }
	seconds := func() float64 { return editor.AnimationSeconds(new(in.Binding()), new(read())) }
	change := func(to func(c *doc.Clip)) error {
		c := read()
		to(&c)
		return in.Session.Change("Change clip", func(d *doc.Document) (*doc.Document, error) {
			return edit.SetClip(d, in.Session.Selection().Binding, c)
		})
	}
	asks := func(label, text string, r view.Request) {
		f.Row(label, f.Button(look.Elided(text, 22), func() error {
			editor.Host.Request(r)
			return nil
		}))
	}
	asks("Animation", read().Animation, view.PickAnimation)
	if source := read().Source; source != "" {
		f.Note(form.Fixed("From " + path.Base(source)))
	}
	f.Row("Start, end",
		f.FrameCount(func() int { return read().StartFrame }, func(frame int) error {
			return change(func(c *doc.Clip) { c.StartFrame, c.EndFrame = frame, c.EndFrame+frame-c.StartFrame })
		}),
		f.FrameCount(func() int { return read().EndFrame }, func(frame int) error {
			firstKey := editor.AnimationStart(new(in.Binding()), new(read()))
			return change(func(c *doc.Clip) { *c = timing.TrimClipEnd(*c, in.Session.Document().Rate, firstKey, seconds(), frame) })
		}))
	// A clip that played to the end of its part goes on doing so.
	trim := func(to func(c *doc.Clip)) error {
		rate := in.Session.Document().Rate
		return change(func(c *doc.Clip) {
			fitted := !c.Loop && timing.FitClip(*c, rate, seconds()).EndFrame == c.EndFrame
			to(c)
			if fitted {
				*c = timing.FitClip(*c, rate, seconds())
			}
		})
	}
	f.Row("In, out",
		f.Measure(form.Seconds, func() float64 { return read().InSeconds }, func(at float64) error {
			if seconds() > 0 && at >= seconds() {
				return errors.New("the animation is over by then")
			}
			return trim(func(c *doc.Clip) { c.InSeconds = at })
		}),
		f.Measure(form.Seconds, func() float64 { return read().OutSeconds.Or(seconds()) }, func(at float64) error {
			return trim(func(c *doc.Clip) {
				c.OutSeconds = doc.Some(at)
				if seconds() > 0 && at >= seconds() {
					c.OutSeconds = doc.Optional[float64]{}
				}
			})
		}))
	getLoop, setLoop := form.Member(read, change, func(c *doc.Clip) *bool { return &c.Loop })
	f.Row("Speed", f.Number(func() float64 { return read().Speed }, func(speed float64) error {
		if read().MatchStride && read().Speed > 0 {
			return errors.New("the binding's travel sets the speed; untick Match Stride to set it here")
		}
		return change(func(c *doc.Clip) { *c = timing.SetClipSpeed(*c, speed) })
	}), f.Check("Loop", getLoop, setLoop))

	f.Row("", f.Check("Match Stride", func() bool { return read().MatchStride }, func(on bool) (err error) {
		next := read()
		next.MatchStride = false
		if on {
			if next, err = cast.MatchStride(editor.Scene(), in.Session.Selection().Binding, next); err != nil {
				return err
			}
		}
		return change(func(c *doc.Clip) { *c = next })
	}))
	if read().MatchStride {
		f.Note(func() string { return strideNote(in) })
	}

	getMirror, setMirror := form.Member(read, change, func(c *doc.Clip) *bool { return &c.Mirror })
	f.Row("", f.Check("Mirror left and right", getMirror, setMirror))

	motions := map[doc.RootMotion]string{"": "As made", doc.RootInPlace: "In place", doc.RootCarry: "Carry"}
	f.Row("Root motion", f.Choice(form.Fixed([]string{motions[""], motions[doc.RootInPlace], motions[doc.RootCarry]}),
		func() string { return cmp.Or(motions[read().RootMotion], string(read().RootMotion)) },
		func(name string) error {
			if read().MatchStride && name == motions[doc.RootCarry] {
				return errors.New("a clip that matches its stride plays in place; untick Match Stride first")
			}
			return change(func(c *doc.Clip) {
				for motion, label := range motions {
					if label == name {
						c.RootMotion = motion
					}
				}
			})
		}))
	f.Row("Layer", f.Whole(func() int { return read().Layer }, func(layer int) error {
		return change(func(c *doc.Clip) { *c = timing.OnLayer(*c, in.Session.Document().Rate, layer) })
	}))
	if read().Layer > 0 {
		asks("Mask", cmp.Or(read().MaskNode, "The whole body"), view.PickMask)
		f.Row("Fade", f.FrameCount(form.Member(read, change, func(c *doc.Clip) *int { return &c.FadeFrames })))
	}
}
