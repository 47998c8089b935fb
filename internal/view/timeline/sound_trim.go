package timeline

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/editor/session"
	"cueline/internal/view/block"
	"cueline/internal/view/words"
)

// trimmingSound returns the drag of either end of the sound of key i. The start of its line, if it has one, goes with its own.
func trimmingSound(track *doc.Track, i int, cue audio.Cue, rate doc.FrameRate, line *edit.Line) block.Edit {
	k := track.Keys.At(i)
	ref, trim := doc.KeyRef{Track: track.ID, Key: k.ID}, k.Trim()
	var along []doc.KeyRef
	if line != nil {
		along = append(along, line.TextKey)
	}
	var next doc.Keyframe
	hasNext := i+1 < track.Keys.Len()
	if hasNext {
		next = track.Keys.At(i + 1)
	}
	return func(c block.Change) (session.Edit, string) {
		if c.Part == block.Head {
			by := c.To.Start - c.Was.Start
			start := max(trim.InSeconds+rate.Seconds(float64(by)), 0)
			return session.Plain(func(d *doc.Document) (*doc.Document, error) {
				return edit.TrimSoundStart(d, ref, by, along...)
			}), "from " + words.Short(start, 3) + " s"
		}
		to, note := trim, "to the end of its file"
		to.OutSeconds = doc.Optional[float64]{}
		if seconds := rate.Seconds(float64(c.To.Length())); cue.Offset+seconds < cue.Clip.Seconds() {
			to.OutSeconds = doc.Some(trim.InSeconds + seconds)
			note = "to " + words.Short(to.OutSeconds.Value, 3) + " s"
		}
		overruns := hasNext && c.To.End > next.Frame
		if overruns && next.Value.Text() != "" {
			note = "the next sound stops it"
		}
		return session.Plain(func(d *doc.Document) (_ *doc.Document, err error) {
			if overruns && next.Value.Text() == "" { // the trim takes over from the key that stopped it
				if d, err = edit.DeleteKeys(d, doc.NewKeySet(doc.KeyRef{Track: track.ID, Key: next.ID})); err != nil {
					return nil, err
				}
			}
			return edit.SetTrim(d, ref, to)
		}), note
	}
}
