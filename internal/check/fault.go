package check

import (
	"maps"
	"slices"
	"strconv"

	"cueline/internal/variant"
)

// Fault is one finding, in all the variants that have it.
type Fault struct {
	// Worst is the first with the largest amount.
	Worst Finding
	// Frames are the first and the last frame of the edit that show it in any of them.
	Frames [2]int
	// When says what those variants have in common, such as "whenever Golem is the Challenger". It is empty if only one was checked.
	When string

	tally
	varies bool
}

// FaultOf returns the fault that is one finding alone.
func (c *Checker) FaultOf(f *Finding) *Fault {
	fault := &Fault{Worst: *f, Frames: f.Frames()}
	fault.add(f, c.choicesOf(f.Variant))
	return fault
}

func (f *Fault) add(finding *Finding, choices []choice) {
	unit, frames := finding.Type.Unit, finding.Frames()
	f.varies = f.varies || unit.RoundUp(finding.Amount) != unit.RoundUp(f.Worst.Amount)
	if finding.Amount > f.Worst.Amount+rounding {
		f.Worst = *finding
	}
	f.Frames = [2]int{min(f.Frames[0], frames[0]), max(f.Frames[1], frames[1])}
	f.tally.add(choices)
}

// Variants returns how many have it.
func (f *Fault) Variants() int { return f.total }

// Message says what is wrong, by how much, and in which variants.
func (f *Fault) Message() string {
	atMost, when := "", ""
	if f.varies {
		atMost = "up to "
	}
	if f.When != "" {
		when = ", " + f.When
	}
	return f.Worst.sentence(atMost, when)
}

// Place says where in the edit it is.
func (f *Fault) Place() string { return place(f.Worst.shot, f.Frames) }

// axis is one of the choices that make a variant: who plays a binding, the side or the language.
type axis struct {
	kind      axisKind
	bindingID string
}

type axisKind uint8

const (
	castAxis axisKind = iota
	sideAxis
	languageAxis
)

// choice is a variant's value on one axis.
type choice struct {
	axis
	value string
}

func (c *Checker) choicesOf(v variant.Variant) (choices []choice) {
	for _, id := range slices.Sorted(maps.Keys(v.Cast)) {
		choices = append(choices, choice{axis{castAxis, id}, v.Cast[id]})
	}
	return append(choices, choice{axis{kind: sideAxis}, strconv.FormatBool(v.Mirrored)}, choice{axis{kind: languageAxis}, c.Language(v)})
}

// tally counts how many of some variants make each choice.
type tally struct {
	total  int
	counts map[choice]int
	// axes and their values are in the order in which they were first seen.
	axes   []axis
	values map[axis][]string
}

func (t *tally) add(choices []choice) {
	if t.total++; t.counts == nil {
		t.counts, t.values = map[choice]int{}, map[axis][]string{}
	}
	for _, c := range choices {
		if t.values[c.axis] == nil {
			t.axes = append(t.axes, c.axis)
		}
		if t.counts[c]++; t.counts[c] == 1 {
			t.values[c.axis] = append(t.values[c.axis], c.value)
		}
	}
}
