package inspector

import (
	"strconv"

	"cueline/engine"
	"cueline/internal/render/paint"
	"cueline/internal/view/style"
	"cueline/ui/internal/form"
)

// How a group starts, until the user folds or unfolds it.
const (
	folded   = false
	unfolded = true
)

const advancedName = "Advanced"

// advancedIssues holds the problems that are about a field under Advanced.
var advancedIssues = map[engine.IssueType]bool{
	engine.MissingSequenceID: true, engine.DuplicateSequenceID: true, engine.IDsDifferOnlyByCase: true, engine.NameIsNone: true,
	engine.MissingBindingID: true, engine.DuplicateBinding: true, engine.InvalidBinding: true, engine.UnknownEntity: true,
	engine.MissingTrackID: true, engine.DuplicateTrack: true, engine.InvalidTrackType: true, engine.UnknownTrackBinding: true,
	engine.MissingPropertyPath: true, engine.MisspelledPropertyPath: true, engine.UnknownProperty: true, engine.DuplicateProperty: true,
	engine.WrongValueType: true, engine.EmptyTrack: true, engine.InvalidChannel: true, engine.InvalidRigTrack: true,
	engine.InvalidKeyframeID: true, engine.UnknownInterpolationID: true, engine.InterpolationPathMismatch: true,
}

// group returns a section that folds away others, and that remembers whether it is folded.
func group(name string, open bool, within ...section) section {
	return foldable(name, "inspector.open."+name, open, within)
}

// advanced is group for what a page has of ids, paths and specs. Each page remembers its own.
func advanced(page string, within ...section) section {
	return foldable(advancedName, "inspector.open."+advancedName+"."+page, folded, within)
}

func only(when func(in *Context) bool, s section) section {
	s.When = when
	return s
}

func foldable(name, preference string, usual bool, within []section) section {
	isOpen := func(in *Context) bool {
		return name == advancedName && in.revealing || in.Files.Preferences.BoolWithFallback(preference, usual)
	}
	return section{
		Shape: func(in *Context) string { return strconv.FormatBool(isOpen(in)) },
		Within: func(in *Context) []section {
			if isOpen(in) {
				return within
			}
			return nil
		},
		Build: func(in *Context, f *form.Form) {
			open := isOpen(in)
			groupHeading(in, f, name, open, func() {
				in.revealing = in.revealing && name != advancedName
				in.Files.Preferences.SetBool(preference, !open)
				in.refresh()
			})
		},
	}
}

func groupHeading(in *Context, f *form.Form, name string, open bool, toggle func()) {
	b := &control{tip: form.Fixed(""), click: toggle}
	b.draw = func(c *paint.Canvas, p *style.Palette, hovered bool) {
		band := paint.Box(0, 3, c.Bounds().W, c.Bounds().H-3)
		if hovered {
			c.FillRect(band, p.Raised)
		}
		c.FillRect(paint.Box(0, band.Y, band.W, 1), p.GridStrong)
		drawChevron(c, paint.Pt(10, band.Centre().Y+1), open, p.Text)
		c.Text(paint.Pt(21, band.Centre().Y+1), name, style.TextSize, p.Text)
	}
	object, refresh := shown(in, b, 100, 26, form.Fixed(open))
	f.Watch(refresh)
	f.Add(object)
	in.toggles[name] = toggle
}
