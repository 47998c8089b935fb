package check

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/export/subtitles"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/variant"
)

// line is a subtitle as the edit shows it, with its voice. Its times are frames of the edit.
type line struct {
	subtitles.Showing
	speaker string
	rate    doc.FrameRate
	// voiceEnd is where its voice falls silent, if it has one.
	voiceEnd doc.Optional[float64]
	// covered is where its subtitle ends, with those that continue it; editEnd is where the edit does.
	covered, editEnd float64
}

// checkLines returns the findings about a variant's lines. Only its language and the overrides of those lines change them.
func (c *Checker) checkLines(ctx context.Context, v variant.Variant) outcome {
	return c.lines.get(fmt.Sprintf("%q%s", v.Language, holding(c.overridden().lines, v)), func() outcome {
		// Other variants wait for this result, so it must not be one caller's cancellation.
		findings, err := c.readLines(context.WithoutCancel(ctx), v)
		return outcome{findings, err}
	})
}

func (c *Checker) readLines(ctx context.Context, v variant.Variant) (findings []Finding, err error) {
	scene, err := c.source.Scene(v)
	if err != nil {
		return nil, err
	}
	lines, err := c.linesOf(ctx, scene)
	d := scene.Program().Document()
	for i := range lines {
		l := &lines[i]
		for _, t := range Types {
			if t.read == nil {
				continue
			}
			f, found := t.read(l, c.thresholds[t])
			if !found {
				continue
			}
			f.Identity = Identity{Type: t, BindingID: d.Bindings[l.Binding].ID, ItemID: l.Key.ID}
			if shot := scene.EditFrame(l.Start).Shot; shot != pose.None {
				f.ShotID, f.shot = d.Shots[shot].ID, d.Shots[shot].Label()
			}
			findings = append(findings, f)
		}
	}
	return findings, err
}

func (c *Checker) linesOf(ctx context.Context, scene *pose.Scene) (lines []line, err error) {
	d := scene.Program().Document()
	showings, err := subtitles.Showings(scene)
	if err != nil {
		return nil, err
	}
	for _, s := range showings {
		if s.Key != nil {
			speaker := nameOf(&d.Bindings[s.Binding])
			if d.Bindings[s.Binding].Kind == doc.BindingGlobal {
				speaker = "The narrator"
			}
			lines = append(lines, line{Showing: s, speaker: speaker, rate: d.Rate, covered: s.End, editEnd: float64(pose.EditLength(d))})
		}
	}
	for _, t := range d.Tracks {
		if kinds.Of(t) == kinds.Sound && !t.Muted {
			if err := c.addVoices(ctx, scene, t, lines); err != nil {
				return nil, err
			}
		}
	}
	// A long line is often split into subtitles, of which the first has the voice.
	for i := len(lines) - 2; i >= 0; i-- {
		if l, next := &lines[i], &lines[i+1]; next.Binding == l.Binding && next.Start == l.End && !next.voiceEnd.Set {
			l.covered = next.covered
		}
	}
	return lines, nil
}

// addVoices measures the sounds of a track. One that starts on the same frame as its binding's subtitle is that line's voice.
func (c *Checker) addVoices(ctx context.Context, scene *pose.Scene, t *doc.Track, lines []line) error {
	d, offset := scene.Program().Document(), pose.SoundOffsets(scene.Program())[t.BindingID]
	lengths := map[*doc.Keyframe]float64{}
	for _, k := range t.Keys.All() {
		if name := k.Value.Text(); filepath.Ext(name) != "" && !strings.HasPrefix(name, "/Game/") { // else it is an asset of the game
			seconds, err := audio.SecondsOf(ctx, c.source.Path, name)
			if err != nil {
				return err
			}
			lengths[k] = min(d.Rate.Frames(max(seconds-pose.SoundOffset(offset, k), 0)), k.Trim().Frames(d.Rate))
		}
	}
	cues := pose.EditOf(d).Sounds(t, func(k *doc.Keyframe) float64 { return lengths[k] })
	for n, cue := range cues {
		end := cue.Frame + lengths[cue.Key] - cue.Late
		if n+1 < len(cues) && cues[n+1].Stops {
			end = min(end, cues[n+1].Frame)
		}
		i := slices.IndexFunc(lines, func(l line) bool {
			return d.Bindings[l.Binding].ID == t.BindingID && l.Key.Frame == cue.Key.Frame && l.Start < cue.Frame+1 && cue.Frame < l.End
		})
		if i >= 0 && !cue.Stops {
			lines[i].voiceEnd = doc.Some(max(end, lines[i].voiceEnd.Value))
		}
	}
	return nil
}

// quoted returns the start of a line's text, on one line.
func (l *line) quoted() string {
	const longest = 40
	text := []rune(strings.Join(strings.Fields(l.Text), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	return "“" + string(text) + "”"
}

// lengthenSubtitle keeps a finding's subtitle up for some more seconds, or for a multiple of them where a shot is fast.
func lengthenSubtitle(f *fixing, seconds float64) remedy {
	return remedy{label: "Lengthen the subtitle", authored: true, strengths: []float64{1, 1.5, 2, 4},
		edit: func(d *doc.Document, by float64) (*doc.Document, error) {
			var own []int
			for i, t := range d.Tracks {
				if t.BindingID == f.BindingID {
					own = append(own, i)
				}
			}
			for _, i := range own {
				if t := d.Tracks[i]; kinds.Of(t) == kinds.Subtitle && t.Keys.Index(f.ItemID) >= 0 {
					if old, isLine := edit.LineAt(d, t, t.Keys.Index(f.ItemID), own); isLine {
						longer := old
						longer.End = min(old.End+wholeFrames(d.Rate.Frames(seconds*by)), d.Duration)
						d, _, err := edit.SetLine(d, old, longer)
						return d, err
					}
				}
			}
			return d, nil
		}}
}
