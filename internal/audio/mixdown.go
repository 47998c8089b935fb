package audio

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"cueline/engine"
)

// Load returns the whole soundtrack of p, with every file decoded, for a caller with no Library.
// A file that cannot be played is silent, and is among the soundtrack's Issues.
func Load(ctx context.Context, p *engine.Program, sequencePath string) (*Soundtrack, error) {
	o := outlineOf(p, sequencePath)
	free := int64(roomSamples)
	files := map[string]file{}
	s := o.soundtrack(func(path string) (*Clip, error) {
		f, known := files[path]
		if !known && ctx.Err() == nil {
			f.path = path
			f.load(ctx, free)
			files[path], free = f, free-f.samples()
		}
		return f.clip, f.err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return s, nil
}

// WriteWAV writes the mix as 16-bit stereo at SampleRate, as long as the sequence to the
// nearest sample. With shots it follows the edit. The sizes come first, so w may be a pipe.
func (s *Soundtrack) WriteWAV(ctx context.Context, w io.Writer) error {
	const headerBytes, sampleBytes = 44, 4
	s = s.Edit()
	if !s.rate.Valid() || s.duration <= 0 {
		return errors.New("sound needs a frame rate and a duration above zero")
	}
	length := s.sampleOf(float64(s.duration))
	if length*sampleBytes > math.MaxUint32-headerBytes {
		return errors.New("the sound is over the limit of 6.2 hours for a WAV file")
	}
	size := uint32(length) * sampleBytes
	out := littleEndian.AppendUint32([]byte("RIFF"), headerBytes-8+size)
	out, err := binary.Append(append(out, "WAVEfmt "...), littleEndian, struct {
		size                 uint32
		encoding, channels   uint16
		rate, bytesPerSecond uint32
		stride, bits         uint16
	}{16, wavPCM, 2, uint32(SampleRate), uint32(SampleRate) * sampleBytes, sampleBytes, 16})
	if err != nil {
		return err
	}
	if _, err := w.Write(littleEndian.AppendUint32(append(out, "data"...), size)); err != nil {
		return err
	}
	mix, block := s.Mix(engine.Settings{}, engine.Cursor{Rate: 1}, 1), make([][2]float64, 1<<13)
	for left := int(length); left > 0 && ctx.Err() == nil; left -= len(block) {
		block, out = block[:min(len(block), left)], out[:0]
		mix.Stream(block)
		for _, sample := range block {
			for _, level := range sample {
				out = littleEndian.AppendUint16(out, uint16(quantise(float32(level))))
			}
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return ctx.Err()
}
