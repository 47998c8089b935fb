package audio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/internal/sys/ffmpeg"
)

// Soundtrack is the sound of a document's scene, with the clips loaded so far. It never changes.
type Soundtrack struct {
	outline
	cues   map[string][]Cue
	issues []engine.Issue
	// audible holds each unmuted track that has any cues on this soundtrack's clock.
	audible []part
	// ofEdit gives the soundtrack of the edit; it is nil with no shots, and for that soundtrack itself.
	ofEdit func() *Soundtrack
}

// part is what one track plays, and its binding's volume track, if it has one.
type part struct {
	cues   []Cue
	volume *engine.Track
	// volumeFrame turns a frame of the soundtrack into one of the volume track; nil where they agree.
	volumeFrame func(float64) float64
}

// Cue is the time for which one key's clip sounds.
type Cue struct {
	KeyID string
	// The clip starts on frame Start, and stops at End: its own end or the next key.
	Start, End float64
	Clip       *Clip
	// Offset is the seconds into the clip at which it starts.
	Offset float64
	rate   doc.FrameRate
	// trimmedTo is the most frames that its key's trim lets it last.
	trimmedTo float64
}

// Peak returns the range of the cue's sound between two frames: one column of a waveform.
func (c *Cue) Peak(from, to float64) Peak {
	return c.Clip.Peak(c.Offset+c.rate.Seconds(from-c.Start), c.Offset+c.rate.Seconds(min(to, c.End)-c.Start))
}

// Cues returns the cues of a track in order and on its own frames, muted or not. A track with an error has none.
func (s *Soundtrack) Cues(trackID string) []Cue { return s.cues[trackID] }

// Issues returns a MissingAudioFile warning for each key whose file is missing or cannot be read.
func (s *Soundtrack) Issues() []engine.Issue { return s.issues }

// HasSound reports whether there is anything to hear.
func (s *Soundtrack) HasSound() bool { return len(s.audible) > 0 }

// outline is all of a document that bears on its sound.
type outline struct {
	sequenceID, folder string
	rate               doc.FrameRate
	duration           int
	tracks             []outlineTrack
	edit               pose.Edit
}

type outlineTrack struct {
	*doc.Track
	index int
	valid bool
	// volume and offset are the binding's tracks, or nil.
	volume, offset *engine.Track
}

func outlineOf(p *engine.Program, sequencePath string) outline {
	d := p.Document()
	o := outline{sequenceID: d.ID, folder: filepath.Dir(sequencePath), rate: d.Rate, duration: d.Duration, edit: pose.EditOf(d)}
	volumes := map[string]*engine.Track{}
	for i, t := range d.Tracks {
		switch kind := kinds.Of(t); {
		case kind.Has(kinds.NamesFile):
			o.tracks = append(o.tracks, outlineTrack{Track: t, index: i, valid: d.Rate.Valid() && p.Report().TrackValid(i)})
		case kind == kinds.Volume && !t.Muted && volumes[t.BindingID] == nil && p.Report().TrackValid(i) && t.ValueType() == doc.TypeFloat:
			volumes[t.BindingID] = p.Track(i)
		}
	}
	offsets := pose.SoundOffsets(p)
	for i := range o.tracks {
		t := &o.tracks[i]
		t.volume, t.offset = volumes[t.BindingID], offsets[t.BindingID]
	}
	return o
}

func (o *outline) equal(other *outline) bool {
	return o.sequenceID == other.sequenceID && o.folder == other.folder && o.rate == other.rate &&
		o.duration == other.duration && slices.Equal(o.tracks, other.tracks) && o.edit.SameTiming(other.edit)
}

// resolve returns the path of a file that a key names. It gives none for a network share.
func (o *outline) resolve(name string) string {
	path, _ := refs.Locate(o.folder, name)
	return path
}

// soundtrack asks find once for each name. It answers with neither clip nor error for a file not yet loaded.
func (o *outline) soundtrack(find func(path string) (*Clip, error)) *Soundtrack {
	s := &Soundtrack{outline: *o, cues: map[string][]Cue{}}
	type answer struct {
		clip *Clip
		err  error
	}
	answers, hasEdit := map[string]answer{"": {}}, o.edit.Length() > 0
	for _, t := range o.tracks {
		var cues []Cue
		for i, k := range t.Keys.All() {
			found, known := answers[k.Value.Text()]
			if !known {
				found.clip, found.err = find(o.resolve(k.Value.Text()))
				answers[k.Value.Text()] = found
			}
			if found.err != nil {
				s.issues = append(s.issues, o.issue(t, i, k, found.err))
			}
			if t.valid {
				cues = o.cued(cues, Cue{
					KeyID: k.ID, Start: float64(k.Frame), Clip: found.clip,
					Offset: pose.SoundOffset(t.offset, k), trimmedTo: k.Trim().Frames(o.rate),
				})
			}
		}
		if len(cues) > 0 {
			s.cues[t.ID] = cues
			if !t.Muted && (!t.OnEdit || !hasEdit) {
				s.audible = append(s.audible, o.part(cues, t.volume, false))
			}
		}
	}
	if hasEdit {
		s.ofEdit = sync.OnceValue(s.throughShots)
	}
	return s
}

func (o *outline) issue(t outlineTrack, i int, k *doc.Keyframe, cause error) engine.Issue {
	problem := fmt.Sprintf("cannot be played: %v. Replace the file, or name another", cause)
	switch {
	case errors.Is(cause, fs.ErrNotExist):
		problem = "does not exist. Give its path from the folder of the sequence file"
	case errors.Is(cause, ffmpeg.ErrMissing):
		problem = fmt.Sprintf("cannot be played: %v", cause)
	}
	return engine.Issue{
		Type:       engine.MissingAudioFile,
		Message:    fmt.Sprintf("The sound %.200q on frame %d of %.200q %s.", k.Value.Text(), k.Frame, t.Label(), problem),
		SequenceID: o.sequenceID, TrackID: t.ID, BindingID: t.BindingID, KeyframeID: k.ID,
		Place: engine.Place{Part: engine.PartKey, Index: t.index, Key: i},
	}
}

// Check returns the warnings of a Soundtrack at once, for a caller with no Library. It costs what Seconds does.
func Check(ctx context.Context, p *engine.Program, sequencePath string) ([]engine.Issue, error) {
	o := outlineOf(p, sequencePath)
	s := o.soundtrack(func(path string) (*Clip, error) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		_, err := Seconds(ctx, path)
		return nil, err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return s.issues, nil
}
