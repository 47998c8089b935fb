package audio

import (
	"cueline/doc"
	"cueline/engine"
)

// Edit returns the sound of the edit, as an export has it: see pose.Edit.Sounds. With no shots it returns s.
func (s *Soundtrack) Edit() *Soundtrack {
	if s.ofEdit == nil {
		return s
	}
	return s.ofEdit()
}

func (s *Soundtrack) throughShots() *Soundtrack {
	out := &Soundtrack{outline: s.outline, cues: s.cues, issues: s.issues}
	out.duration = s.edit.Length()
	for _, t := range s.tracks {
		if t.Muted || !t.valid {
			continue
		}
		authored := map[string]Cue{}
		for _, cue := range s.cues[t.ID] {
			authored[cue.KeyID] = cue
		}
		var cues []Cue
		for _, c := range s.edit.Sounds(t.Track, func(k *doc.Keyframe) float64 { return s.frames(authored[k.ID]) }) {
			cue := authored[c.Key.ID]
			if c.Stops {
				cue = Cue{}
			}
			cue.Start, cue.Offset = c.Frame, cue.Offset+s.rate.Seconds(c.Late)
			cue.trimmedTo -= c.Late
			cues = s.cued(cues, cue)
		}
		if len(cues) > 0 {
			out.audible = append(out.audible, s.part(cues, t.volume, true))
		}
	}
	return out
}

// frames returns how long a cue lasts if nothing stops it.
func (o *outline) frames(cue Cue) float64 {
	if cue.Clip == nil {
		return 0
	}
	return min(o.rate.Frames(max(cue.Clip.Seconds()-cue.Offset, 0)), cue.trimmedTo)
}

// cued returns cues with one more, which has no end yet. It ends the last one, even if it has no clip.
func (o *outline) cued(cues []Cue, next Cue) []Cue {
	if len(cues) > 0 {
		cues[len(cues)-1].End = min(cues[len(cues)-1].End, next.Start)
	}
	if next.Clip == nil {
		return cues
	}
	next.End, next.rate = next.Start+o.frames(next), o.rate
	return append(cues, next)
}

// part pairs cues on the frames of the edit or the scene with a volume track, which may count the other's.
func (o *outline) part(cues []Cue, volume *engine.Track, onEdit bool) part {
	p, edit := part{cues: cues, volume: volume}, o.edit
	switch {
	case volume == nil || volume.Source().OnEdit == onEdit:
	case onEdit:
		p.volumeFrame = func(frame float64) float64 { return edit.At(frame).Scene }
	default:
		p.volumeFrame = func(frame float64) float64 { return edit.Showing(frame).Edit }
	}
	return p
}
