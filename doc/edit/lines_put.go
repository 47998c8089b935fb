package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
)

// placedLine is a line to write, with the keys to make it of. They keep all but their frames and values. One with no id gets one.
type placedLine struct {
	Line
	text, clearing, sound doc.Keyframe
}

// withOwnKeys returns lines with the keys that they have in d.
func withOwnKeys(d *doc.Document, lines []Line) []placedLine {
	found, wanted := map[doc.KeyRef]doc.Keyframe{}, KeysOfLines(lines)
	for _, t := range d.Tracks {
		for _, k := range t.Keys.Among(wanted[t.ID]) {
			found[doc.KeyRef{Track: t.ID, Key: k.ID}] = *k
		}
	}
	placed := make([]placedLine, len(lines))
	for i, l := range lines {
		placed[i] = placedLine{l, found[l.TextKey], found[l.ClearingKey], found[l.SoundKey]}
	}
	return placed
}

// CopyLines writes copies of some lines of a source, on the frames and for the speakers that they are given with, and returns them.
// A subtitle whose id is free keeps it, so that a line that is cut and pasted keeps its translations.
func CopyLines(d, source *doc.Document, lines []Line) (*doc.Document, []Line, error) {
	taken, speakers := map[string]bool{}, map[string]string{}
	for _, t := range d.Tracks {
		speakers[t.ID] = t.BindingID
		if kinds.Of(t) == kinds.Subtitle {
			for _, k := range t.Keys.All() {
				taken[k.ID] = true
			}
		}
	}
	placed := withOwnKeys(source, lines)
	for i := range placed {
		l := &placed[i]
		if taken[l.text.ID] {
			l.text.ID = ""
		}
		taken[l.text.ID] = true
		l.clearing.ID, l.sound.ID, l.Endless = "", "", false
		for _, k := range [...]*doc.Keyframe{&l.text, &l.clearing, &l.sound} {
			if k.InterpolationID != "" && d.SpecIndex(k.InterpolationID) < 0 {
				k.InterpolationID = ""
			}
		}
		for _, ref := range [...]*doc.KeyRef{&l.TextKey, &l.SoundKey} {
			if speaker, here := speakers[ref.Track]; !here || speaker != l.BindingID {
				ref.Track = ""
			}
		}
	}
	return putLines(d, d, placed)
}

// withoutLines leaves the tracks that it empties. A line that ran up to one of the lines still ends there.
func withoutLines(d *doc.Document, lines []Line) (*doc.Document, error) {
	return changeKeys(d, KeysOfLines(lines), func(t *doc.Track, selected map[string]bool) (kept []doc.Keyframe, _ error) {
		isSubtitle, showing := kinds.Of(t) == kinds.Subtitle, false
		for _, k := range t.Keys.All() {
			if !selected[k.ID] {
				kept = append(kept, *k)
			} else if showing {
				kept = append(kept, doc.NewKeyframe(k.Frame, textValue(t, ""), ""))
			}
			showing = isSubtitle && !selected[k.ID] && k.Value.Text() != ""
		}
		return kept, nil
	})
}

// lineWriter writes lines into a document, and rebuilds each track once.
type lineWriter struct {
	before, d *doc.Document
	tracks    map[lineTrack]*splicer
	byID      map[string]*splicer
	// last holds the last key that each track had. A line that nothing ends gives way to later ones.
	last doc.KeySet
}

// lineTrack is how a line asks for a track: by its id, or with none as its speaker's.
type lineTrack struct {
	bindingID, id string
	kind          *kinds.Track
}

// putLines writes lines into d, and returns them in the same order with the keys that they got.
func putLines(before, d *doc.Document, lines []placedLine) (*doc.Document, []Line, error) {
	w := lineWriter{before, d, map[lineTrack]*splicer{}, map[string]*splicer{}, doc.KeySet{}}
	order, written := make([]int, len(lines)), make([]Line, len(lines))
	for i := range order {
		order[i] = i
	}
	// The last comes first, so that a line which runs up to the next finds it there.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lines[b].Start, lines[a].Start) })
	for _, i := range order {
		var err error
		if written[i], err = w.put(lines[i]); err != nil {
			return nil, nil, err
		}
	}
	var positions []int
	for i, t := range w.d.Tracks {
		if w.byID[t.ID] != nil {
			positions = append(positions, i)
		}
	}
	out, err := changeTracks(w.d, positions, func(t *doc.Track) ([]doc.Keyframe, error) { return w.byID[t.ID].keys(), nil })
	out, err = finished(before, out, err)
	return out, written, err
}

// track returns the keys of a track with their gap before a frame.
func (w *lineWriter) track(wanted lineTrack, frame int) (*splicer, error) {
	if w.tracks[wanted] == nil {
		if wanted.id == "" && w.d.BindingIndex(wanted.bindingID) < 0 {
			return nil, fmt.Errorf("there is no binding with the id %q", wanted.bindingID)
		}
		var id string
		w.d, id = withTrackOf(w.d, wanted.bindingID, wanted.kind, wanted.id)
		if w.byID[id] == nil {
			index, list, err := trackToKey(w.d, id, frame)
			if err != nil {
				return nil, err
			}
			typed, existed := w.before.FindTrack(id) // which knows its type, even if it has lost its only line
			if !existed {
				typed = w.d.Tracks[index]
			}
			w.byID[id] = &splicer{track: typed, behind: list}
			if len(list) > 0 {
				w.last.Add(doc.KeyRef{Track: id, Key: list[len(list)-1].ID})
			}
		}
		w.tracks[wanted] = w.byID[id]
	}
	s := w.tracks[wanted]
	s.cut(frame, frame-1)
	return s, checkFrame(frame)
}

func (w *lineWriter) put(l placedLine) (Line, error) {
	if strings.TrimSpace(l.Text) == "" {
		return Line{}, errors.New("a line needs some text")
	} else if l.End <= l.Start {
		return Line{}, errors.New("a line must last at least one frame")
	}
	s, err := w.track(lineTrack{l.BindingID, l.TextKey.Track, kinds.Subtitle}, l.Start)
	if err = cmp.Or(err, checkFrame(l.End)); err != nil {
		return Line{}, err
	}
	if other := w.overlapped(s, l.Line); other != nil {
		return Line{}, fmt.Errorf("“%.30s” would overlap the line “%.30s”, which starts on frame %d", l.Text, other.Value.Text(), other.Frame)
	}
	s.cut(l.Start, l.End-1)
	l.TextKey, l.ClearingKey = s.addText(l.text, l.Start, l.Text), doc.KeyRef{}
	if next := s.next(); next == nil && !l.Endless || next != nil && next.Frame > l.End {
		l.ClearingKey = s.addText(l.clearing, l.End, "")
	}
	if l.Sound == "" {
		l.SoundKey = doc.KeyRef{}
		return l.Line, nil
	}
	if s, err = w.track(lineTrack{l.BindingID, l.SoundKey.Track, kinds.Sound}, l.Start); err != nil {
		return Line{}, err
	}
	if next := s.next(); next != nil && next.Frame == l.Start && next.Value.Text() != "" {
		return Line{}, fmt.Errorf("the sound %s starts on frame %d already", next.Value.Text(), l.Start)
	}
	s.cut(l.Start, l.Start)
	l.SoundKey = s.addText(l.sound, l.Start, l.Sound)
	return l.Line, nil
}

// overlapped returns the key of a subtitle that shows during a line, at whose start the gap is.
func (w *lineWriter) overlapped(s *splicer, l Line) *doc.Keyframe {
	if n, next := len(s.behind), s.next(); n > 0 && next != nil && next.Frame > l.Start {
		if k := &s.behind[n-1]; k.Value.Text() != "" && !w.last[s.track.ID][k.ID] {
			return k
		}
	}
	for n := len(s.ahead) - 1; n >= 0 && s.ahead[n].Frame < l.End; n-- {
		if s.ahead[n].Value.Text() != "" {
			return &s.ahead[n]
		}
	}
	return nil
}

// addText puts a key into the gap.
func (s *splicer) addText(k doc.Keyframe, frame int, text string) doc.KeyRef {
	if k.ID == "" {
		k.ID = doc.NewID()
	}
	s.behind = append(s.behind, k.AtFrame(frame).WithValue(textValue(s.track, text)))
	return doc.KeyRef{Track: s.track.ID, Key: k.ID}
}

// withTrackOf returns the id of a binding's track of a kind, which it adds, empty, if there is none. A wanted id comes first.
func withTrackOf(d *doc.Document, bindingID string, kind *kinds.Track, wanted string) (*doc.Document, string) {
	if wanted != "" {
		return d, wanted
	}
	// A sound on the edit's frames could not stay with its subtitle.
	if i := slices.IndexFunc(d.Tracks, func(t *doc.Track) bool {
		return t.BindingID == bindingID && kinds.Of(t) == kind && (kind != kinds.Sound || !t.OnEdit)
	}); i >= 0 {
		return d, d.Tracks[i].ID
	}
	t := doc.NewTrack(naming.FreeTrackID(d, "Track."+naming.LastPart(bindingID)+"."+naming.IDPart(kind.Label)),
		kind.Label, kind.Type, bindingID, kind.Path)
	d = d.Clone()
	d.Tracks = plus(d.Tracks, t)
	return d, t.ID
}
