package lipsync

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/audio"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/internal/speech"
	"cueline/internal/sys/filewatch"
)

// speaker finds the motion of one binding's lines.
type speaker struct {
	d       *doc.Document
	path    string
	lines   []edit.Line
	offsets *engine.Track
	// voiced holds the positions of the lines that have a sound.
	voiced []int

	// The last sound that was read, since lines in a row may share it.
	clipName string
	clip     *audio.Clip
}

// maxFrames is the most that one line can have: 30 minutes at 240 frames a second.
const maxFrames = 30 * 60 * 240

// sync returns the keys of a line, and counts the line in the report.
func (s *speaker) sync(ctx context.Context, m *mouth, line int, report *Report) ([]edit.MouthTrack, error) {
	d, l, rate := s.d, s.lines[line], s.d.Rate
	// The mouth is closed on the last frame before the next line, so that no two lines share a key.
	last := max(d.Duration, l.Start+1)
	if next := slices.IndexFunc(s.lines[line:], func(other edit.Line) bool { return other.Start > l.Start }); next >= 0 {
		last = s.lines[line+next].Start - 1
	} else if s.onEdit(l) {
		last = max(pose.EditLength(d), l.End)
	}
	motion, heard, err := s.heard(ctx, line)
	if err != nil {
		return nil, err
	}
	const closing = 0.06 // seconds that the mouth takes to open or close
	lead := 0.0
	if heard {
		report.FromSound++
	} else {
		report.FromText++
		lead = closing
		last = min(last, l.End)
		motion = speech.FromText(l.Text, rate.Seconds(float64(last-l.Start))-2*closing)
	}
	frames := min(float64(last-l.Start), math.Ceil(rate.Frames(lead+motion.Seconds()+closing)))
	if frames > maxFrames {
		return nil, fmt.Errorf("it lasts over the limit of %d frames", maxFrames)
	}
	var tracks []edit.MouthTrack
	if frames >= 2 {
		shapes := make([]speech.Shape, int(frames)+1)
		for i := range shapes {
			shapes[i] = motion.At(rate.Seconds(float64(i)) - lead)
		}
		tracks, err = m.keysOf(ctx, rate, l.Start, shapes)
		if err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(tracks, func(t edit.MouthTrack) bool { return len(t.Keys) > 2 }) {
		report.Still++
	}
	return tracks, nil
}

func (s *speaker) onEdit(l edit.Line) bool { return s.d.Tracks[s.d.TrackIndex(l.TextKey.Track)].OnEdit }

// heard returns the motion from a line's start: of its sound, or of an earlier line's that is still speaking, as after a split.
func (s *speaker) heard(ctx context.Context, line int) (motion speech.Motion, found bool, err error) {
	upToLine, _ := slices.BinarySearch(s.voiced, line+1)
	if upToLine == 0 {
		return nil, false, nil
	}
	l, voiced := s.lines[line], s.lines[s.voiced[upToLine-1]]
	motion, err = s.analyze(ctx, voiced)
	if voiced == l || ctx.Err() != nil {
		return motion, true, err
	}
	// A sound that cannot be read is silent on the stage too.
	elapsed := s.d.Rate.Seconds(float64(l.Start - voiced.Start))
	motion = motion[int(min(math.Round(elapsed/speech.Step), float64(len(motion)))):]
	return motion, spokenSeconds(motion) > 0.2, nil
}

func spokenSeconds(motion speech.Motion) (seconds float64) {
	for _, shape := range motion {
		if slices.Max(shape[:]) > faint {
			seconds += speech.Step
		}
	}
	return seconds
}

// analyze returns the motion of the part of a line's sound that plays: from its offset, up to its track's next key.
func (s *speaker) analyze(ctx context.Context, l edit.Line) (motion speech.Motion, err error) {
	keys := s.d.Tracks[s.d.TrackIndex(l.SoundKey.Track)].Keys
	at, _ := keys.Search(l.Start)
	from := pose.SoundOffset(s.offsets, new(keys.At(at)))
	to := from + s.d.Rate.Seconds(keys.At(at).Trim().Frames(s.d.Rate))
	if at+1 < keys.Len() {
		to = min(to, from+s.d.Rate.Seconds(float64(keys.At(at+1).Frame-l.Start)))
	}
	file, _ := refs.Locate(filepath.Dir(s.path), l.Sound) // opening it reports what is wrong
	info, _ := os.Stat(file)
	part := soundPart{file, from, to}
	if known, found := analyses.Get(part); found && filewatch.Unchanged(known.info, info) {
		return known.motion, nil
	}
	if s.clipName != l.Sound {
		clip, err := audio.Open(ctx, s.path, l.Sound)
		if err != nil {
			return nil, err
		}
		s.clipName, s.clip = l.Sound, clip
	}
	sample := func(seconds float64) int { return int(min(seconds*float64(s.clip.Rate()), float64(s.clip.Len()))) }
	first := sample(from)
	motion, err = speech.Analyze(ctx, speech.Sound{
		Rate: s.clip.Rate(), Length: max(sample(to)-first, 0), Sample: func(i int) float64 { return s.clip.Mono(first + i) },
	})
	if err == nil {
		analyses.Add(part, analysis{info, motion})
	}
	return motion, err
}
