// Package quickfix offers the fixes for each issue that validation reports.
package quickfix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
	"cueline/internal/model/query"
)

// Fix is one way to fix an issue.
type Fix struct {
	// Label describes what it does, as a command.
	Label string
	// Lossless fixes guess nothing, and keep every key with its frame and pose.
	Lossless bool
	// Apply fixes the issue's document, or one that only lossless fixes have changed since.
	Apply func(d *doc.Document) (*doc.Document, error)
}

// For lists the ways to fix an issue of d, the best first.
func For(d *doc.Document, issue engine.Issue) []Fix {
	if fixes := sceneFixes(d, issue); fixes != nil {
		return fixes
	}
	switch place := issue.Place; place.Part {
	case engine.PartBinding:
		return bindingFixes(d, issue.Type, place.Index)
	case engine.PartTrack:
		return trackFixes(d, issue.Type, place.Index)
	case engine.PartKey:
		return keyFixes(d, issue.Type, place.Index, place.Key)
	case engine.PartSpec:
		return specFixes(d, issue.Type, place.Index)
	default:
		return sequenceFixes(d, issue.Type)
	}
}

// ApplyLossless applies every lossless fix, and lists what it did. Locked tracks stay as they are.
func ApplyLossless(d *doc.Document) (fixed *doc.Document, done []string) {
	// One fix can uncover another issue, as sorting does a rotation flip.
	for program := engine.Compile(d); ; program = program.Update(d) {
		tried := map[string]bool{}
		for issue := range program.Report().All() {
			for _, fix := range For(program.Document(), issue) {
				// A lossless fix fixes its whole track, so once is enough.
				if id := fmt.Sprint(fix.Label, issue.Place.Index); fix.Lossless && !tried[id] {
					tried[id] = true
					if out, err := fix.Apply(d); err == nil && out != d {
						d, done = out, append(done, fix.Label)
					}
				}
			}
		}
		if d == program.Document() {
			return d, done
		}
	}
}

func infoFix(label string, lossless bool, change func(d *doc.Document, info *edit.Info)) Fix {
	return Fix{label, lossless, func(d *doc.Document) (*doc.Document, error) {
		info := edit.InfoOf(d)
		change(d, &info)
		if info.ID == d.ID && info.Rate == d.Rate && info.Duration == d.Duration {
			return d, nil
		}
		return edit.SetInfo(d, info)
	}}
}

func extendDuration() Fix {
	return infoFix("Extend the duration to the last key", true, func(d *doc.Document, info *edit.Info) {
		for _, t := range d.Tracks {
			if last := query.LastFrame(t); last > 0 && !query.FollowsShots(d, t) {
				info.Duration = max(info.Duration, last)
			}
		}
	})
}

func sequenceFixes(d *doc.Document, issue engine.IssueType) []Fix {
	switch issue {
	case engine.MissingSequenceID:
		id := "Seq." + cmp.Or(naming.IDPart(d.Name), "Untitled")
		return []Fix{infoFix("Give the sequence the id "+id, true, func(_ *doc.Document, info *edit.Info) { info.ID = id })}
	case engine.InvalidFrameRate:
		return []Fix{infoFix("Set 30 frames a second", false, func(_ *doc.Document, info *edit.Info) { info.Rate = doc.NewFrameRate(30) })}
	case engine.InvalidDuration:
		return []Fix{extendDuration()}
	default:
		return nil
	}
}

func bindingFixes(d *doc.Document, issue engine.IssueType, i int) []Fix {
	change := func(label string, lossless bool, change func(d *doc.Document, b *doc.Binding)) []Fix {
		return []Fix{{label, lossless, func(d *doc.Document) (*doc.Document, error) {
			b := d.Bindings[i]
			change(d, &b)
			return edit.UpdateBinding(d, i, b)
		}}}
	}
	switch b := d.Bindings[i]; issue {
	case engine.MissingBindingID, engine.DuplicateBinding, engine.IDsDifferOnlyByCase:
		return change(fmt.Sprintf("Give binding number %d a new id", i+1), issue != engine.IDsDifferOnlyByCase,
			func(d *doc.Document, b *doc.Binding) {
				b.ID = naming.FreeBindingID(d, cmp.Or(b.ID, "Binding."+cmp.Or(b.EntityID, string(b.Kind))))
			})
	case engine.InvalidBinding:
		label := "Fill the empty field from the binding's id"
		if !slices.Contains(doc.BindingKinds(), b.Kind) {
			label, b.Kind = "Make it an Entity binding", doc.BindingEntity
		}
		return change(label, false, func(_ *doc.Document, fixed *doc.Binding) { *fixed = naming.WithRequiredFields(b) })
	default:
		return nil
	}
}

func trackFixes(d *doc.Document, issue engine.IssueType, i int) []Fix {
	change := func(label string, lossless bool, change func(d *doc.Document, t *doc.Track)) []Fix {
		return []Fix{{label, lossless, func(d *doc.Document) (*doc.Document, error) {
			t := *d.Tracks[i]
			change(d, &t)
			return edit.UpdateTrack(d, i, t)
		}}}
	}
	switch t := d.Tracks[i]; issue {
	case engine.MissingTrackID, engine.DuplicateTrack, engine.IDsDifferOnlyByCase:
		return change(fmt.Sprintf("Give track number %d a new id", i+1), issue != engine.IDsDifferOnlyByCase,
			func(d *doc.Document, t *doc.Track) {
				t.ID = naming.FreeTrackID(d, cmp.Or(t.ID, "Track."+cmp.Or(naming.IDPart(t.Name), string(t.Type))))
			})
	case engine.InvalidTrackType:
		return change("Make it a Property track", false, func(_ *doc.Document, t *doc.Track) {
			t.Type, t.Path = doc.TrackProperty, cmp.Or(t.Path, "Value")
		})
	case engine.UnknownTrackBinding:
		if like := slices.IndexFunc(d.Bindings, func(b doc.Binding) bool { return strings.EqualFold(b.ID, t.BindingID) }); like >= 0 {
			return change("Point it at "+d.Bindings[like].ID, false, func(d *doc.Document, t *doc.Track) {
				t.BindingID = d.Bindings[like].ID
			})
		} else if t.BindingID == "" {
			return nil
		}
		return []Fix{{"Add the binding " + t.BindingID, false, func(d *doc.Document) (*doc.Document, error) {
			d = d.Clone()
			d.Bindings = append(slices.Clip(d.Bindings), naming.WithRequiredFields(doc.Binding{ID: t.BindingID, Kind: doc.BindingEntity}))
			return d, nil
		}}}
	case engine.MisspelledPropertyPath:
		path := kinds.NearestPath(t.Path)
		return change("Change its path to "+path, false, func(_ *doc.Document, t *doc.Track) { t.Path = path })
	case engine.WrongValueType:
		to := kinds.OfPath(t.Path).ValueType()
		return []Fix{{"Convert its keys to " + to.String(), false,
			func(d *doc.Document) (*doc.Document, error) { return edit.ConvertTrack(d, i, to) }}}
	case engine.DuplicateProperty:
		return append(change("Mute this track", false, func(_ *doc.Document, t *doc.Track) { t.Muted = true }),
			Fix{"Delete this track", false, func(d *doc.Document) (*doc.Document, error) { return edit.DeleteTrack(d, i) }})
	case engine.EmptyTrack:
		return []Fix{
			{"Add a key on frame 0", false, func(d *doc.Document) (*doc.Document, error) {
				d, _, err := edit.InsertKey(d, t.ID, 0)
				return d, err
			}},
			{"Delete the track", false, func(d *doc.Document) (*doc.Document, error) { return edit.DeleteTrack(d, i) }},
		}
	default:
		return nil
	}
}

func specFixes(d *doc.Document, issue engine.IssueType, i int) []Fix {
	spec := d.Specs[i]
	update := func(label string, lossless bool, change func(d *doc.Document)) []Fix {
		return []Fix{{label, lossless, func(d *doc.Document) (*doc.Document, error) {
			change(d)
			return edit.UpdateSpec(d, i, spec)
		}}}
	}
	switch {
	case issue == engine.UnknownField || issue == engine.NameIsNone:
		return nil
	case spec.ID == "" || d.SpecIndex(spec.ID) != i || issue == engine.IDsDifferOnlyByCase:
		return update(fmt.Sprintf("Give spec number %d a new id", i+1), issue != engine.IDsDifferOnlyByCase, func(d *doc.Document) {
			spec.ID = naming.FreeID(cmp.Or(d.Specs[i].ID, "Interpolation."+string(spec.Mode)), d.Specs, func(s doc.Spec) string {
				return s.ID
			})
		})
	case spec.Mode == doc.ModeCubicBezier:
		return update("Move the control points inside 0 to 1", false, func(*doc.Document) { spec.P1, spec.P2 = engine.ControlPoints(spec) })
	default:
		return update("Make it Linear", false, func(*doc.Document) { spec.Mode = doc.ModeLinear })
	}
}
