package rigs

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// Setup is the situation in which Add Rig starts a rig. Points are in the scene's axes.
type Setup struct {
	Document *doc.Document
	Binding  *doc.Binding
	// Frame is the playhead's, on which the binding is at Location and the rig's target at Target.
	Frame            int
	Location, Target mgl64.Vec3
	// ScreenX and ScreenY are where a camera shows the target; the middle if it does not.
	ScreenX, ScreenY float64
	// Travel holds the frames on which a kind that Travels is to start and end.
	Travel doc.FrameRange
	// KeyedLocations returns the locations that the binding's keys lead through.
	KeyedLocations func() []doc.Vector
	// InParent returns the binding's location and yaw on a frame, in the space of its parent or holder.
	InParent func(frame int) (location mgl64.Vec3, yaw float64)
	// LikelyHand names the node with which the binding would reach for the target.
	LikelyHand func() string
}

// Initial is what a new rig brings with it. The zero Initial is nothing.
type Initial struct {
	// Keys animate Number, and ease in and out if Smooth.
	Number *Number
	Keys   []Key
	Smooth bool
	// With lists other rigs to add, which need no ids.
	With []doc.Rig
}

// Key is a value of a rig's number on a frame.
type Key struct {
	Frame int
	Value float64
}

// EasedWeight returns keys that ease the weight in up to the playhead, hold it for some frames, and ease it out.
// Where the scene leaves no room for an ease, the weight stays full.
func (s Setup) EasedWeight(hold int) Initial {
	ease, duration := s.frames(0.5), s.Document.Duration
	start, end := min(s.Frame, duration), s.Frame+hold
	var keys []Key
	if start > 0 {
		keys = append(keys, Key{max(start-ease, 0), 0})
	}
	keys = append(keys, Key{start, 1})
	if end+ease/2 < duration {
		keys = append(keys, Key{end, 1}, Key{min(end+ease, duration), 0})
	}
	return Initial{Number: Weight, Keys: keys, Smooth: true}
}

func (s Setup) isCamera() bool { return s.Binding.Kind == doc.BindingCamera }

func (s Setup) playRange() (start, end int) {
	return s.Document.PlayRange.Start, cmp.Or(s.Document.PlayRange.End, s.Document.Duration)
}

func (s Setup) frames(seconds float64) int {
	return max(int(math.Round(s.Document.Rate.Frames(seconds))), 1)
}

// rounded keeps the two decimals that people read, and no negative zero.
func rounded(v float64) float64 { return mgl64.Round(v, 2) + 0 }
