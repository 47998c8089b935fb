// Package tool is an edit with parameters, whose result shows while they are adjusted. It knows no window.
package tool

import (
	"context"
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
)

// Tool declares a live tool.
type Tool struct {
	// Name heads the bar, and Step names the edit in the history.
	Name, Step string
	// Subject says what it works on, such as "3 keys of Ball Location".
	Subject    string
	Parameters []Parameter
	Buttons    []Button
	// Hint is a sentence on how to use it, and NoChange the reason to give while it changes nothing.
	Hint, NoChange string
	// Edit runs off the session's goroutine, so it reads only its input and what is immutable. Its error is shown as the refusal.
	Edit func(ctx context.Context, in Input) (Result, error)
}

// Frames is the unit of a parameter that counts frames. Its field also takes a time, such as 2s.
const Frames = "f"

// Parameter is one number of a tool.
type Parameter struct {
	// Unit is empty, Frames, or a symbol such as "cm", "°" or "%".
	Label, Unit string
	Start       float64
	// Min and Max limit it, unless both are 0.
	Min, Max float64
	Whole    bool
	// Slider adds one from Min to Max. It moves by Step or, if that is 0, by a hundredth of the way.
	Slider bool
	Step   float64
}

// Check returns why the parameter cannot have a value, or nil.
func (p Parameter) Check(value float64) error {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return fmt.Errorf("%s must be a number", p.Label)
	case p.limited(value) != value:
		return fmt.Errorf("this goes from %s to %s", words.Short(p.Min, 7), words.Short(p.Max, 7))
	case p.Whole && (value != math.Trunc(value) || math.Abs(value) > doc.MaxFrame):
		return fmt.Errorf("this must be a whole number, at most %d", doc.MaxFrame)
	}
	return nil
}

func (p Parameter) limited(value float64) float64 {
	if p.Min == 0 && p.Max == 0 {
		return value
	}
	return min(max(value, p.Min), p.Max)
}

// Button changes every parameter at once, as far as its limits allow.
type Button struct {
	Label  string
	Change func(value float64) float64
}

// Input is what a tool's result is made from.
type Input struct {
	// Document is the one that showed when the tool opened.
	Document *doc.Document
	// Values is in the order of the parameters.
	Values      []float64
	OnCollision edit.OnCollision
}

// Run returns the result of a session's edit.
func (in Input) Run(e session.Edit) (Result, error) {
	d, keys, err := e(in.Document, in.OnCollision)
	return Result{Document: d, Keys: keys}, err
}

// Result is an edited copy of the input's document.
type Result struct {
	Document *doc.Document
	// Keys become the selection, unless they are nil.
	Keys doc.KeySet
	// Note is a sentence about it, such as its error. It may be empty.
	Note string
}
