package audio

import (
	"cmp"
	"math"
	"sort"
	"sync/atomic"

	"github.com/gopxl/beep/v2"

	"cueline/engine"
)

// SampleRate is the rate of the mix.
const SampleRate beep.SampleRate = 48_000

// playRange is the range, speed and direction of playback. Its lengths are in samples of the mix at the sequence's own speed.
type playRange struct {
	start, end float64
	// step is how far one sample of output moves; it is negative in reverse.
	step float64
	loop bool
}

// toSamples multiplies before it divides, so that a frame that is a whole number of samples stays one.
func (s *Soundtrack) toSamples(frame float64) float64 {
	frames, seconds := s.rate.Fraction()
	return frame * float64(SampleRate) * seconds / frames
}

// sampleOf returns the sample on which a frame starts.
func (s *Soundtrack) sampleOf(frame float64) float64 { return math.Round(s.toSamples(frame)) }

func (s *Soundtrack) playRange(settings engine.Settings, cursor engine.Cursor) playRange {
	end := cmp.Or(settings.EndFrame, s.duration)
	c := playRange{s.toSamples(float64(settings.StartFrame)), s.toSamples(float64(end)), cursor.Rate, settings.Loop}
	if cursor.Direction == engine.Reverse {
		c.step = -c.step
	}
	return c
}

// wrap returns a position brought into the range by looping, and whether it is in the range.
func (c playRange) wrap(position float64) (float64, bool) {
	if c.loop && (position < c.start || position >= c.end) {
		position -= (c.end - c.start) * math.Floor((position-c.start)/(c.end-c.start))
		return position, c.end > c.start
	}
	return position, position >= c.start && position < c.end
}

// Mixer is a beep.Streamer of a soundtrack. As on a tape, the rate changes the pitch, and reverse plays backwards.
type Mixer struct {
	soundtrack *Soundtrack
	playRange  playRange
	origin     float64
	gain       float64
	voices     []voice
	// played counts the samples given out. The transport reads it while the device streams.
	played atomic.Int64
}

// voice is one track's place in its cues. What it holds is good from one position up to another.
type voice struct {
	cues     []Cue
	from, to float64
	clip     *Clip
	// offset is the samples into the clip at from.
	offset float64
	fader  *fader
}

// Mix returns the sound from the cursor on, in its direction and at its rate,
// within the range of the settings. The sum is multiplied by gain and held to -1..1.
func (s *Soundtrack) Mix(settings engine.Settings, cursor engine.Cursor, gain float64) *Mixer {
	m := &Mixer{soundtrack: s, playRange: s.playRange(settings, cursor), origin: s.toSamples(cursor.Frame), gain: gain}
	// Going backwards, the first sample is the one that ends at the cursor.
	m.origin += min(m.playRange.step, 0)
	for _, p := range s.audible {
		m.voices = append(m.voices, voice{cues: p.cues, fader: newFader(p, s.toSamples(1))})
	}
	return m
}

// Stream fills samples, and ends where playback does.
func (m *Mixer) Stream(samples [][2]float64) (n int, ok bool) {
	played := m.played.Load()
	for ; n < len(samples); n++ {
		position, inRange := m.playRange.wrap(m.positionAfter(played + int64(n)))
		if !inRange {
			break
		}
		var left, right float64
		for i := range m.voices {
			v := &m.voices[i]
			if position < v.from || position >= v.to {
				v.seek(m.soundtrack, position)
			}
			if v.clip != nil {
				l, r := v.clip.at((position - v.from + v.offset) * float64(v.clip.rate) / float64(SampleRate))
				volume := v.fader.at(position)
				left, right = left+l*volume, right+r*volume
			}
		}
		samples[n] = [2]float64{min(max(left*m.gain, -1), 1), min(max(right*m.gain, -1), 1)}
	}
	m.played.Add(int64(n))
	return n, n > 0 || len(samples) == 0
}

// Err returns nil, since mixing cannot fail.
func (m *Mixer) Err() error { return nil }

func (m *Mixer) positionAfter(samples int64) float64 {
	return m.origin + float64(samples)*m.playRange.step
}

// drift returns how many seconds of listening lie between the mix and a frame.
func (m *Mixer) drift(frame float64) float64 {
	apart := m.positionAfter(m.played.Load()) - m.soundtrack.toSamples(frame)
	if m.playRange.loop {
		apart = math.Remainder(apart, m.playRange.end-m.playRange.start)
	}
	return math.Abs(apart/m.playRange.step) / float64(SampleRate)
}

// seek finds the cue, or the silence between two, that holds a position.
func (v *voice) seek(s *Soundtrack, position float64) {
	next := sort.Search(len(v.cues), func(i int) bool { return s.sampleOf(v.cues[i].Start) > position })
	v.from, v.to, v.clip = math.Inf(-1), math.Inf(1), nil
	if next < len(v.cues) {
		v.to = s.sampleOf(v.cues[next].Start)
	}
	if next == 0 {
		return
	}
	cue := &v.cues[next-1]
	start := s.sampleOf(cue.Start)
	v.from = min(start+s.toSamples(cue.End-cue.Start), v.to)
	if position < v.from {
		v.from, v.to, v.clip, v.offset = start, v.from, cue.Clip, math.Round(cue.Offset*float64(SampleRate))
	}
}
