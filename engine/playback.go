package engine

import (
	"cmp"
	"fmt"
	"math"

	"cueline/doc"
)

// wholeFrameReach is how near a whole frame a position must be to count as that frame.
const wholeFrameReach = 1e-9

// Status describes what a cursor is doing.
type Status string

// The statuses.
const (
	Stopped   Status = "Stopped"
	Playing   Status = "Playing"
	Paused    Status = "Paused"
	Scrubbing Status = "Scrubbing"
	Completed Status = "Completed"
)

// Direction is the way that a cursor travels.
type Direction string

// The directions.
const (
	Forward Direction = "Forward"
	Reverse Direction = "Reverse"
)

// Settings specify how to play. Start from DefaultSettings.
type Settings struct {
	Loop       bool
	Reverse    bool
	Rate       float64
	StartFrame int
	// EndFrame 0 represents the duration.
	EndFrame    int
	ClampScrubs bool
}

// DefaultSettings play the whole sequence once, forwards, at its own speed.
func DefaultSettings() Settings { return Settings{Rate: 1, ClampScrubs: true} }

// Direction returns the direction that the settings ask for.
func (s Settings) Direction() Direction {
	if s.Reverse {
		return Reverse
	}
	return Forward
}

// Cursor is the whole state of playback. The caller keeps it.
type Cursor struct {
	Frame     float64
	Seconds   float64
	Status    Status
	Direction Direction
	Rate      float64
	// Looped is set on the result of a tick that wrapped, and on no other.
	Looped bool
	// Completed holds as long as the status is Completed.
	Completed bool
	// Waiting is true while a Wait marker holds the cursor, or keeps it in a loop. The status does not change.
	Waiting bool
	// WaitFrame is that marker's frame. After Release it stays set until the cursor has passed it.
	WaitFrame doc.Optional[int]
}

// Result is the outcome of one playback operation. With any issue, Cursor is the one given.
type Result struct {
	Cursor Cursor
	Issues []Issue
	travel travel
}

// Playback plays one sequence, validated once. It has no state, so any number
// of cursors and goroutines can share it.
type Playback struct {
	doc     *doc.Document
	problem string // why the sequence cannot be played, if it cannot
	flow
	// events holds the tracks that fire. Each is also in one of the other two.
	events, cosmetic, essential []*Track
}

// NewPlayback returns the playback of p. If the sequence has a model error,
// every operation reports InvalidSequence.
func NewPlayback(p *Program) *Playback {
	if report := p.Report(); !report.Playable() {
		for issue := range report.All() {
			if issue.Type.StopsPlayback() {
				return &Playback{doc: p.doc, problem: issue.Message}
			}
		}
	}
	return playbackOf(p, func(int) bool { return true })
}

// NewPreview is NewPlayback for half-finished work: it needs only a valid frame
// rate and duration, and leaves out the tracks that have errors.
func NewPreview(p *Program) *Playback {
	if !p.doc.Rate.Valid() || p.doc.Duration <= 0 {
		return &Playback{doc: p.doc, problem: "The frame rate and the duration must be above zero."}
	}
	return playbackOf(p, p.Report().TrackValid)
}

func playbackOf(p *Program, plays func(track int) bool) *Playback {
	markers, cosmetic := p.doc.Flow()
	playback := &Playback{doc: p.doc, flow: flowOf(markers)}
	for i, t := range p.doc.Tracks {
		if t.Type != doc.TrackEvent || t.Muted || !plays(i) {
			continue
		}
		playback.events = append(playback.events, p.Track(i))
		if cosmetic[t.ID] {
			playback.cosmetic = append(playback.cosmetic, p.Track(i))
		} else {
			playback.essential = append(playback.essential, p.Track(i))
		}
	}
	return playback
}

// NewCursor returns a Stopped cursor on the start frame, or on the end frame for reverse.
func (p *Playback) NewCursor(s Settings) Result {
	c := Cursor{Status: Stopped, Direction: s.Direction(), Rate: s.Rate}
	if !validRate(s.Rate) {
		c.Rate = 1
	}
	first, _ := p.heading(s, c.Direction)
	return Result{Cursor: p.placed(c, first, Stopped), Issues: p.check(s)}
}

// Play starts the cursor in a direction. With loop off, a cursor on the boundary
// that it heads for restarts from the other one.
func (p *Playback) Play(s Settings, c Cursor, direction Direction) Result {
	if issues := p.check(s); issues != nil {
		return refused(c, issues)
	}
	c.Direction = direction
	frame := p.inRange(s, c.Frame)
	_, reached := p.currentWait(s, &c)
	if first, last := p.heading(s, direction); !s.Loop && frame == last && !reached {
		frame = first
	}
	return Result{Cursor: p.placed(c, frame, Playing)}
}

// Pause stops the cursor where it is.
func (p *Playback) Pause(s Settings, c Cursor) Result {
	if issues := p.check(s); issues != nil {
		return refused(c, issues)
	}
	return Result{Cursor: p.placed(c, c.Frame, Paused)}
}

// Scrub puts the cursor on a frame. It fires no event, and ends a wait.
func (p *Playback) Scrub(s Settings, c Cursor, frame float64) Result {
	issues := p.check(s)
	start, end := p.heading(s, Forward)
	frame = snapToFrame(frame)
	if math.IsNaN(frame) || math.IsInf(frame, 0) || issues == nil && !s.ClampScrubs && (frame < start || frame > end) {
		issues = append(issues, p.issue(ScrubFrameOutOfRange,
			fmt.Sprintf("Frame %g is outside the range. Scrub within %g..%g.", frame, start, end)))
	}
	if issues != nil {
		return refused(c, issues)
	}
	return Result{Cursor: p.placed(c.withoutWait(), p.inRange(s, frame), Scrubbing)}
}

// SetRate changes the cursor's rate, and nothing else.
func (p *Playback) SetRate(s Settings, c Cursor, rate float64) Result {
	if issues := p.check(s, rate); issues != nil {
		return refused(c, issues)
	}
	c.Rate, c.Looped = rate, false
	return Result{Cursor: c}
}

// heading returns the range's first and last frames in a direction.
func (p *Playback) heading(s Settings, direction Direction) (first, last float64) {
	start, end := float64(s.StartFrame), float64(cmp.Or(s.EndFrame, p.doc.Duration))
	if direction == Reverse {
		return end, start
	}
	return start, end
}

// inRange also fixes a cursor that was made under other settings.
func (p *Playback) inRange(s Settings, frame float64) float64 {
	start, end := p.heading(s, Forward)
	if !(frame > start) {
		return start
	}
	return min(snapToFrame(frame), end)
}

func (p *Playback) placed(c Cursor, frame float64, status Status) Cursor {
	c.Frame, c.Seconds, c.Status = frame, p.doc.Rate.Seconds(frame), status
	c.Looped, c.Completed = false, status == Completed
	return c
}

func (p *Playback) check(s Settings, rates ...float64) (issues []Issue) {
	if p.problem != "" {
		issues = append(issues, p.issue(InvalidSequence, "The sequence cannot be played. "+p.problem))
	}
	if end := cmp.Or(s.EndFrame, p.doc.Duration); p.doc.Duration > 0 && (s.StartFrame < 0 || s.StartFrame >= end || end > p.doc.Duration) {
		issues = append(issues, p.issue(InvalidFrameRange, fmt.Sprintf(
			"The range %d..%d cannot be played. Keep it within 0..%d, with its start before its end.", s.StartFrame, end, p.doc.Duration)))
	}
	rate := s.Rate
	for _, other := range rates {
		if !validRate(other) {
			rate = other
		}
	}
	if !validRate(rate) {
		issues = append(issues, p.issue(InvalidPlaybackRate, fmt.Sprintf("The rate is %g. Give a finite rate above zero.", rate)))
	}
	return issues
}

func (p *Playback) issue(t IssueType, message string) Issue {
	return Issue{Type: t, Message: message, SequenceID: p.doc.ID}
}

func refused(c Cursor, issues []Issue) Result {
	c.Looped = false
	return Result{Cursor: c, Issues: issues}
}

func validRate(rate float64) bool { return rate > 0 && !math.IsInf(rate, 0) }

func snapToFrame(frame float64) float64 {
	if whole := math.Round(frame); math.Abs(frame-whole) <= wholeFrameReach {
		return cmp.Or(whole, 0) // turns -0 into 0
	}
	return frame
}
