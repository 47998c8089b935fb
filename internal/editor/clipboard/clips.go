package clipboard

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
)

// CopyClip returns a document of one clip on its binding, for the clipboard.
func CopyClip(d *doc.Document, binding int, id string) (*doc.Document, error) {
	from := &d.Bindings[binding]
	i := slices.IndexFunc(from.Clips, func(c doc.Clip) bool { return c.ID == id })
	if i < 0 {
		return nil, fmt.Errorf("%s has no clip %q", from.Label(), id)
	}
	b := doc.NewBinding(from.ID, from.Kind, from.EntityID)
	b.Model, b.Clips = from.Model, from.Clips[i:i+1:i+1]
	return &doc.Document{Sequence: doc.Sequence{ID: d.ID, Rate: d.Rate, Duration: d.Duration, Bindings: []doc.Binding{b}}}, nil
}

// HoldsClip reports whether a document is one that CopyClip makes.
func HoldsClip(copied *doc.Document) bool {
	return len(copied.Tracks) == 0 && len(copied.Bindings) == 1 && len(copied.Bindings[0].Clips) == 1
}

// PasteClip gives a binding the clip that CopyClip took, from a frame on, and returns its id.
// It lasts as many seconds as it did. If the binding's model lacks its animation, it plays that of the model it came from.
func PasteClip(d, copied *doc.Document, binding, frame int, modelHas func(animation string) bool) (*doc.Document, string, error) {
	if !HoldsClip(copied) {
		return nil, "", errors.New("the clipboard holds no clip")
	}
	c := copied.Bindings[0].Clips[0]
	if c.Source == "" && !modelHas(c.Animation) {
		c.Source = copied.Bindings[0].Model
	}
	if c.Source == d.Bindings[binding].Model {
		c.Source = ""
	}
	here := func(frames int) int {
		if !d.Rate.Valid() || !copied.Rate.Valid() {
			return frames
		}
		return int(min(math.Round(d.Rate.Frames(copied.Rate.Seconds(float64(frames)))), doc.MaxFrame))
	}
	c.StartFrame, c.EndFrame, c.FadeFrames = frame, frame+max(here(c.EndFrame-c.StartFrame), 1), here(c.FadeFrames)
	return edit.AddClip(d, binding, c)
}
