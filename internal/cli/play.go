package cli

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

const maxEventsAStep = 10_000

type playCommand struct {
	inputFile
	Steps   []string `arg:"" name:"step" help:"play, reverse, pause, skip, release, scrub=FRAME, rate=R or tick=SECONDS."`
	Start   int      `placeholder:"N" help:"The first frame of the range."`
	End     int      `placeholder:"N" help:"The last frame of the range; 0 is the duration."`
	Rate    float64  `placeholder:"R" default:"1" help:"The speed; 1 by default."`
	Loop    bool     `help:"Wrap at the end of the range."`
	Reverse bool     `help:"Start at the end, and make play go backwards."`
	NoClamp bool     `help:"Refuse a scrub outside the range."`
}

type playLine struct {
	Step      string           `json:"step"`
	Frame     float64          `json:"frame"`
	Seconds   float64          `json:"timeSeconds"`
	Status    engine.Status    `json:"status"`
	Direction engine.Direction `json:"direction"`
	Rate      float64          `json:"playbackRate"`
	Looped    bool             `json:"bLoopedThisTick"`
	Completed bool             `json:"bCompleted"`
	Waiting   bool             `json:"bWaiting"`
	Events    []eventJSON      `json:"events"`
	EventsCut bool             `json:"bEventsCut,omitempty"`
	Issues    []issueJSON      `json:"issues"`
}

type eventJSON struct {
	TrackID    string         `json:"trackId"`
	KeyframeID string         `json:"keyframeId"`
	Frame      int            `json:"frame"`
	Value      valueJSON      `json:"value"`
	Parameters doc.Parameters `json:"parameters,omitempty"`
}

type step func(*engine.Playback, engine.Settings, engine.Cursor) engine.Result

func parseStep(text string) (step, error) {
	switch text {
	case "play":
		return func(p *engine.Playback, s engine.Settings, c engine.Cursor) engine.Result {
			return p.Play(s, c, s.Direction())
		}, nil
	case "reverse":
		return func(p *engine.Playback, s engine.Settings, c engine.Cursor) engine.Result {
			return p.Play(s, c, engine.Reverse)
		}, nil
	case "pause":
		return (*engine.Playback).Pause, nil
	case "skip":
		return (*engine.Playback).Skip, nil
	case "release":
		return (*engine.Playback).Release, nil
	}
	name, argument, _ := strings.Cut(text, "=")
	operation := map[string]func(*engine.Playback, engine.Settings, engine.Cursor, float64) engine.Result{
		"scrub": (*engine.Playback).Scrub, "rate": (*engine.Playback).SetRate, "tick": (*engine.Playback).Tick,
	}[name]
	// A number out of range is an infinity, which the engine answers with an issue.
	number, err := strconv.ParseFloat(argument, 64)
	if operation == nil || errors.Is(err, strconv.ErrSyntax) {
		return nil, fmt.Errorf("%q is no step; use play, reverse, pause, skip, release, scrub=FRAME, rate=R or tick=SECONDS", text)
	}
	return func(p *engine.Playback, s engine.Settings, c engine.Cursor) engine.Result {
		return operation(p, s, c, number)
	}, nil
}

func (c *playCommand) Run(e *env) (err error) {
	steps := make([]step, len(c.Steps))
	for i, text := range c.Steps {
		if steps[i], err = parseStep(text); err != nil {
			return err
		}
	}
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	playback := engine.NewPlayback(engine.Compile(d))
	settings := engine.Settings{
		Loop: c.Loop, Reverse: c.Reverse, Rate: c.Rate, StartFrame: c.Start, EndFrame: c.End, ClampScrubs: !c.NoClamp,
	}
	result, hadIssue := playback.NewCursor(settings), false
	err = e.write(standardStream, func(w io.Writer) error {
		for i, run := range steps {
			result = run(playback, settings, result.Cursor)
			line := newPlayLine(c.Steps[i], result)
			if line.EventsCut {
				e.report("cueline: %s crossed more than %d events; the rest are not shown", line.Step, maxEventsAStep)
			}
			hadIssue = hadIssue || len(result.Issues) > 0
			if err := jsonLines(w).Encode(line); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && hadIssue {
		return errReported
	}
	return err
}

func newPlayLine(step string, result engine.Result) playLine {
	c := result.Cursor
	line := playLine{
		Step: step, Frame: c.Frame, Seconds: c.Seconds, Status: c.Status, Direction: c.Direction, Rate: c.Rate,
		Looped: c.Looped, Completed: c.Completed, Waiting: c.Waiting, Events: []eventJSON{}, Issues: issuesJSON(result.Issues),
	}
	for event := range result.Events() {
		line.EventsCut = len(line.Events) == maxEventsAStep
		if line.EventsCut {
			break
		}
		line.Events = append(line.Events, eventJSON{
			event.TrackID, event.KeyframeID, event.Frame, valueJSON{event.Value}, event.Parameters(),
		})
	}
	return line
}
