package audio

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"

	"cueline/doc"
	"cueline/engine"
)

func le32(v int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(v)) }

func chunk(name string, size int, body []byte) []byte {
	return slices.Concat([]byte(name), le32(size), body)
}

// wavHeader is all of a WAV file before its samples.
func wavHeader(encoding, channels, rate, bits, dataBytes int) []byte {
	format := slices.Concat(le32(encoding|channels<<16), le32(rate), le32(rate*channels*bits/8), le32(channels*bits/8|bits<<16))
	return chunk("RIFF", 36+dataBytes, slices.Concat([]byte("WAVE"), chunk("fmt ", 16, format), chunk("data", dataBytes, nil)))
}

func monoWAV(rate int, levels ...int16) []byte {
	data, _ := binary.Append(wavHeader(wavPCM, 1, rate, 16, 2*len(levels)), binary.LittleEndian, levels)
	return data
}

// ramp is a clip whose sample i is i+1 on the left, and the negative of that on the right.
func ramp(rate, length int) *Clip {
	samples := make([]pair, length)
	for i := range samples {
		samples[i] = pair{int16(i + 1), -int16(i + 1)}
	}
	return newClip(rate, samples)
}

type key struct {
	frame int
	name  string
}

// sequence lasts 30 frames at 30 fps, so a frame is 1,600 samples. Its tracks are T0, T1 and so on.
func sequence(tracks ...[]key) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 30))
	d.Bindings = []doc.Binding{doc.NewBinding("G", doc.BindingGlobal, "")}
	for i, keys := range tracks {
		var frames []doc.Keyframe
		for j, k := range keys {
			frames = append(frames, doc.Keyframe{ID: fmt.Sprint("K", j), Frame: k.frame, Value: doc.StringValue(k.name)})
		}
		d.Tracks = append(d.Tracks, doc.NewTrack(fmt.Sprint("T", i), "", doc.TrackAudio, "G", "", frames...))
	}
	return d
}

var clips = map[string]*Clip{
	"ramp": ramp(48000, 4000),
	"slow": ramp(24000, 100),
	"loud": newClip(48000, slices.Repeat([]pair{{24576, -24576}}, 10)),
}

// scoreOf takes its sounds from clips.
func scoreOf(d *doc.Document) *Soundtrack {
	o := outlineOf(engine.Compile(d), "")
	return o.soundtrack(func(path string) (*Clip, error) { return clips[filepath.Base(path)], nil })
}

func playing(frame, rate float64, direction engine.Direction) engine.Cursor {
	return engine.Cursor{Frame: frame, Rate: rate, Direction: direction, Status: engine.Playing}
}
