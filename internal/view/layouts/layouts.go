// Package layouts says which panels each of the window's layouts shows, and where they go.
package layouts

import "slices"

// Panel is a part of the window that can fold away.
type Panel uint8

// The panels. Curves and DopeSheet are the two views inside Timeline.
const (
	Stage Panel = iota
	Tracks
	Timeline
	Shots
	Inspector
	Problems
	Curves
	DopeSheet
	PanelCount
)

func (p Panel) String() string {
	return [PanelCount]string{"Stage", "Track List", "Timeline", "Shot Strip", "Inspector", "Problems", "Curves", "Dope Sheet"}[p]
}

// Set is some of the panels.
type Set uint16

// Of returns the set of those panels.
func Of(panels ...Panel) (s Set) {
	for _, p := range panels {
		s |= 1 << p
	}
	return s
}

// Has reports whether the set has any of the panels.
func (s Set) Has(panels ...Panel) bool { return s&Of(panels...) != 0 }

// timelineViews are the panels of which the timeline always has one or both.
var timelineViews = Of(Curves, DopeSheet)

// Layout is a set of panels for one kind of work.
type Layout uint8

// The layouts.
const (
	Animate Layout = iota
	Direct
	Review
	LayoutCount
)

func (l Layout) String() string { return [LayoutCount]string{"Animate", "Direct", "Review"}[l] }

// ShowsPicture reports whether the layout is built around the live camera's picture.
func (l Layout) ShowsPicture() bool { return l != Animate }

var defaults = [LayoutCount]Set{
	Animate: Of(Stage, Tracks, Timeline, Curves, Inspector),
	Direct:  Of(Stage, Tracks, Shots, DopeSheet, Inspector),
	Review:  Of(Stage, Shots, DopeSheet, Problems),
}

// state is what a layout remembers.
type state struct {
	open Set
	// splits holds each size as a fraction of the room. It is 0, for automatic, until its divider is dragged.
	splits [SplitCount]float64
}

// Content is what the document and the window's features ask of the layout.
type Content struct {
	HasShots bool
	// StageAway says that the stage has a window of its own, and that nothing shows in its place.
	StageAway bool
	// Wall asks for a taller stage, and Faults for a taller Problems.
	Wall, Faults bool
	// Aspect is the width of the camera's picture over its height.
	Aspect float64
	// Transport is the height of the bars under the stage.
	Transport float64
}

// Arrangement is the layouts as the user has changed them, and the one in use.
type Arrangement struct {
	current Layout
	states  [LayoutCount]state
	// revealed is what commands have unfolded since the layout was chosen, which it does not remember.
	revealed Set
	// maximised, if not empty, is what shows in place of the open panels.
	maximised Set
}

// New returns the default layouts, with Animate in use.
func New() *Arrangement {
	a := &Arrangement{}
	for l, open := range defaults {
		a.states[l].open = open
	}
	return a
}

func (a *Arrangement) state() *state { return &a.states[a.current] }

// Current returns the layout in use.
func (a *Arrangement) Current() Layout { return a.current }

// Use switches to a layout, as the user left it.
func (a *Arrangement) Use(l Layout) { a.current, a.revealed, a.maximised = l, 0, 0 }

// Reset gives the layout in use its default panels and sizes.
func (a *Arrangement) Reset() {
	*a.state() = state{open: defaults[a.current]}
	a.Use(a.current)
}

// Views returns which of Curves and DopeSheet the timeline has, also while it is folded.
func (a *Arrangement) Views() Set { return a.state().open & timelineViews }

// SetViews gives the timeline Curves, DopeSheet or both, and reveals it.
func (a *Arrangement) SetViews(views Set) {
	a.state().open = a.state().open&^timelineViews | views
	a.Reveal(Timeline)
}

// Showing returns the panels that are in the window.
func (a *Arrangement) Showing(c Content) Set {
	s := a.state().open&^timelineViews | a.revealed
	if a.maximised != 0 {
		s = a.maximised
	}
	if !c.HasShots {
		s &^= Of(Shots)
	}
	if c.StageAway {
		s &^= Of(Stage)
	}
	if !s.Has(Stage) && !a.maximised.Has(Inspector, Problems) {
		s |= Of(Timeline) // one of the two fills the middle
	}
	if s.Has(Timeline) {
		s |= a.Views()
	}
	return s
}

// Reveal unfolds a panel for a command, until a layout is next chosen.
func (a *Arrangement) Reveal(p Panel) {
	if timelineViews.Has(p) {
		if !a.Views().Has(p) {
			a.state().open ^= timelineViews
		}
		p = Timeline
	}
	if !a.maximised.Has(p) {
		a.maximised = 0
	}
	a.revealed |= Of(p)
}

// Unfold opens a panel in this layout for good.
func (a *Arrangement) Unfold(p Panel) {
	a.maximised = 0
	a.state().open |= Of(p)
}

// Fold closes a panel. The stage and the timeline take each other's place.
func (a *Arrangement) Fold(p Panel) {
	a.maximised = 0
	a.revealed &^= Of(p)
	a.state().open &^= Of(p)
	if p == Timeline {
		a.state().open |= Of(Stage)
	}
}

// Maximise has a panel that shows fill the window, with those that it is worked with.
func (a *Arrangement) Maximise(p Panel, c Content) {
	showing := a.Showing(c)
	groups := []Set{Of(Inspector), Of(Problems), Of(Stage, Shots)}
	if showing.Has(Timeline) {
		groups = []Set{Of(Inspector), Of(Problems), Of(Stage), Of(Timeline, Tracks, Shots)}
	}
	a.maximised = showing & Of(Stage, Tracks, Shots)
	if i := slices.IndexFunc(groups, func(group Set) bool { return group.Has(p) }); i >= 0 {
		a.maximised = showing & groups[i]
	}
}

// Maximised reports whether a panel fills the window.
func (a *Arrangement) Maximised() bool { return a.maximised != 0 }

// Restore brings back the panels that Maximise put away.
func (a *Arrangement) Restore() { a.maximised = 0 }
