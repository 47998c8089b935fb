package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/persistence/csv"
)

type sampleCommand struct {
	inputFile
	framesFlag
	Tracks []string `name:"track" sep:"none" placeholder:"ID" help:"A track to sample; repeat it for more. By default all."`
	CSV    bool     `name:"csv" help:"Print a table: a row for each frame, a column for each channel."`
	outputFile
}

type framesFlag struct {
	Frames []float64 `placeholder:"0,12.5,30" help:"The frames; by default every whole one."`
}

type sampleLine struct {
	TrackID   string             `json:"trackId"`
	Frame     float64            `json:"frame"`
	ValueType string             `json:"valueType"`
	Value     valueJSON          `json:"value"`
	Source    string             `json:"sourceKeyframeId"`
	Target    string             `json:"targetKeyframeId"`
	Issues    []engine.IssueType `json:"issues,omitempty"`
}

type valueJSON struct{ doc.Value }

func (v valueJSON) MarshalJSON() ([]byte, error) {
	switch v.Type() {
	case doc.TypeFloat:
		return json.Marshal(v.Float())
	case doc.TypeVector:
		return json.Marshal(struct {
			X float64 `json:"x"`
			Y float64 `json:"y"`
			Z float64 `json:"z"`
		}(v.Vector()))
	case doc.TypeRotator:
		return json.Marshal(struct {
			Pitch float64 `json:"pitch"`
			Yaw   float64 `json:"yaw"`
			Roll  float64 `json:"roll"`
		}(v.Rotator()))
	case doc.TypeBool:
		return json.Marshal(v.Bool())
	case doc.TypeName, doc.TypeString:
		return json.Marshal(v.Text())
	default:
		return []byte("null"), nil
	}
}

func (c *sampleCommand) Run(e *env) error {
	if err := c.checkFrames(); err != nil {
		return err
	}
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	tracks, err := selectTracks(d, c.Tracks)
	if err != nil {
		return err
	}
	program, broken := engine.Compile(d), false
	err = e.write(c.Output, func(w io.Writer) error {
		if c.CSV {
			return csv.Sample(e.ctx, w, program, tracks, c.frames(d))
		}
		lines := jsonLines(w)
		for _, i := range tracks {
			sampler := program.Track(i).Sampler()
			for frame := range c.frames(d) {
				if err := e.ctx.Err(); err != nil {
					return err
				}
				s := sampler.Sample(frame)
				broken = broken || s.Issues != nil
				line := sampleLine{d.Tracks[i].ID, frame, s.Value.Type().String(), valueJSON{s.Value}, s.SourceKeyframeID,
					s.TargetKeyframeID, s.Issues}
				if err := lines.Encode(line); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil && (broken || !program.Report().Valid()) {
		return refusal{fmt.Errorf("%s has errors, so these values may not be what was meant; see cueline validate", c.File)}
	}
	return err
}

func (c *framesFlag) checkFrames() error {
	if slices.ContainsFunc(c.Frames, func(f float64) bool { return math.IsNaN(f) || math.IsInf(f, 0) }) {
		return fmt.Errorf("--frames must be finite numbers, not %v", c.Frames)
	}
	return nil
}

func (c *framesFlag) frames(d *doc.Document) iter.Seq[float64] {
	if c.Frames != nil {
		return slices.Values(c.Frames)
	}
	return func(yield func(float64) bool) {
		for frame := 0; frame <= max(d.Duration, 0); frame++ {
			if !yield(float64(frame)) {
				return
			}
		}
	}
}

// selectTracks returns the positions of the tracks with those ids; of all tracks, given none.
func selectTracks(d *doc.Document, ids []string) (tracks []int, err error) {
	for _, id := range ids {
		i := d.TrackIndex(id)
		if i < 0 {
			return nil, fmt.Errorf("the sequence has no track with the id %q", id)
		}
		tracks = append(tracks, i)
	}
	if len(ids) == 0 {
		for i := range d.Tracks {
			tracks = append(tracks, i)
		}
	}
	return tracks, nil
}
