package wall

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/internal/check"
	"cueline/internal/editor/review"
	"cueline/internal/model/query"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/variant"
	"cueline/internal/view/words"
)

// tile is a cell in view.
type tile struct {
	review.Verdict
	cell *review.Cell
	// variant is the cell's, in the language that shows.
	variant      variant.Variant
	box, picture paint.Rect
	time         pose.Time
	// lead is the finding that its label gives, or nil: the worst of its frame, or else of the scene.
	lead    *check.Finding
	buttons []button
}

type button struct {
	box        paint.Rect
	label, tip string
	run        func()
}

func (w *Wall) tileOf(c *review.Cell, picture paint.Rect) tile {
	t := tile{Verdict: w.review.Verdict(c), cell: c, variant: c.Variant, box: picture, picture: picture, time: w.editor.Time()}
	t.box.H += labelHeight
	t.variant.Language = w.editor.Session.Variant().Language
	if len(t.Findings) == 0 {
		return t
	}
	severity := func(f check.Finding) float64 { return check.Score([]check.Finding{f}) }
	slices.SortStableFunc(t.Findings, func(a, b check.Finding) int { return cmp.Compare(severity(b), severity(a)) })
	if w.AtFaults {
		t.time = w.editor.Session.Transport().Edit().At(float64(t.Findings[0].Frame))
	}
	i := slices.IndexFunc(t.Findings, func(f check.Finding) bool { return f.Frame == t.frame() })
	if i < 0 {
		i = slices.IndexFunc(t.Findings, func(f check.Finding) bool { return f.Shows(t.frame()) })
	}
	t.lead = &t.Findings[max(i, 0)]
	if t.Current {
		t.buttons = w.buttonsOf(&t)
	}
	return t
}

// frame returns the edit's frame that the picture shows, or -1 for a moment of the scene that the edit skips.
func (t *tile) frame() int {
	if t.time.Shot == pose.None && t.time.Scene != t.time.Edit {
		return -1
	}
	return int(math.Floor(t.time.Edit))
}

// here returns the lead if the picture shows it, or else nil.
func (t *tile) here() *check.Finding {
	if t.Current && t.lead != nil && t.lead.Shows(t.frame()) {
		return t.lead
	}
	return nil
}

// buttonsOf returns Fix, and before it the way to the worst frame, or from there to the cell's next fault.
func (w *Wall) buttonsOf(t *tile) []button {
	const height, fixWidth, inset = 18, 32, 4
	lead, top := t.lead, t.box.Bottom()-height-inset
	buttons := []button{{
		box: paint.Box(t.picture.Right()-fixWidth-inset, top, fixWidth, height), label: "Fix", tip: "Fix or waive this fault",
		run: func() { w.actions.Fix(lead) },
	}}
	goal, label := lead, "See "+w.place(lead)
	if lead.Frame == t.frame() && !w.AtFaults {
		if goal = nextAfter(t.Findings, lead.Frame); goal.Frame == lead.Frame {
			return buttons
		}
		label = "Next: " + w.place(goal)
	}
	return append(buttons, button{
		box: paint.Box(t.picture.X+inset, top, t.picture.W-fixWidth-3*inset, height), label: label,
		tip: "Move the playhead to this fault: " + goal.Message(), run: func() { w.actions.GoTo(goal) },
	})
}

// nextAfter returns the finding whose worst frame is the next after a frame, or else the first.
func nextAfter(findings []check.Finding, frame int) *check.Finding {
	ahead := func(f check.Finding) uint { return uint(f.Frame - frame - 1) } // those behind wrap round to the end
	return new(slices.MinFunc(findings, func(a, b check.Finding) int { return cmp.Compare(ahead(a), ahead(b)) }))
}

// place is short, such as "frame 153, Offer". The frame comes first, since a long name is cut.
func (w *Wall) place(f *check.Finding) string {
	d := w.editor.Session.Document()
	if i := query.ShotIndex(d, f.ShotID); i >= 0 {
		return fmt.Sprintf("frame %d, %s", f.Frame, d.Shots[i].Label())
	}
	return fmt.Sprint("frame ", f.Frame)
}

// castOf names who plays the parts, in their order.
func (w *Wall) castOf(v variant.Variant, parts []string) string {
	var names []string
	for _, id := range parts {
		if c := w.editor.Session.Project().Character(v.Cast[id]); c != nil {
			names = append(names, c.Name())
		}
	}
	return strings.Join(names, " · ")
}

// sentence is a finding's message, with its language if that is not the one that shows.
func (w *Wall) sentence(t *tile, f *check.Finding) string {
	if languages := w.editor.Session.Project().Languages; f.Variant.Language != t.variant.Language && len(languages) > 0 {
		return "In " + cmp.Or(f.Variant.Language, languages[0]) + ": " + f.Message()
	}
	return f.Message()
}

// describe is a tile's tooltip.
func (w *Wall) describe(t *tile) string {
	const most = 3
	text := "Click to open " + t.variant.Describe(w.editor.Session.Project()) + "."
	if !t.Current {
		return text
	} else if t.Err != nil {
		text += " " + words.Sentence(t.Err.Error())
	}
	for i := range t.Findings[:min(len(t.Findings), most)] {
		text += " At " + w.place(&t.Findings[i]) + ": " + w.sentence(t, &t.Findings[i])
	}
	return text
}
