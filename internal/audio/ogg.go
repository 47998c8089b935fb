package audio

import (
	"context"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

// probeOgg reads whole mono and stereo Vorbis files. The library loses channels of surround files.
func probeOgg(file *io.SectionReader) (s *source, err error) {
	other := &conversion{format: "ogg", data: file}
	defer other.onPanic(&err)
	whole := func() *io.SectionReader { return io.NewSectionReader(file, 0, file.Size()) }
	if length, format, err := oggvorbis.GetLength(whole()); err == nil && format.Channels > 2 {
		other.length = length // ffmpeg misjudges the end of a sound that fits in one page
		return nil, other
	}
	data := whole()
	r, err := oggvorbis.NewReader(data)
	firstPageEnd, _ := data.Seek(0, io.SeekCurrent) // it cannot fail
	if err != nil || r.Channels() > 2 || !endsAsDeclared(r) {
		return nil, other
	}
	other.length = r.Length() - startOf(io.NewSectionReader(file, 0, firstPageEnd))
	s = &source{rate: r.SampleRate(), channels: r.Channels(), length: other.length}
	s.decode = func(ctx context.Context, samples []pair) (_ []pair, err error) {
		defer other.onPanic(&err)
		r, err := oggvorbis.NewReader(whole())
		for block := make([]float32, 1<<15); err == nil && len(samples) < cap(samples) && ctx.Err() == nil; {
			var n int
			n, err = r.Read(block)
			for i := 0; i < n && len(samples) < cap(samples); i += s.channels {
				samples = append(samples, pair{quantise(block[i]), quantise(block[i+s.channels-1])})
			}
		}
		if len(samples) < cap(samples) && ctx.Err() == nil {
			return nil, other
		}
		return samples, ctx.Err()
	}
	return s, nil
}

// endsAsDeclared reports whether the reader's length is right, which it is not for a file that is cut off or chained.
func endsAsDeclared(r *oggvorbis.Reader) bool {
	if r.Length() <= 0 || r.SetPosition(r.Length()-1) != nil {
		return false
	}
	n, _ := r.Read(make([]float32, 1<<15))
	return n == r.Channels()
}

// startOf returns the position of a stream's first sample, given the stream as far as its first page of sound.
// It is not 0 in a recording that was cut from a longer stream.
func startOf(firstPage *io.SectionReader) int64 {
	levels, format, _ := oggvorbis.ReadAll(io.MultiReader(firstPage)) // it ends in an error, for lack of a last page
	end, _, err := oggvorbis.GetLength(io.NewSectionReader(firstPage, 0, firstPage.Size()))
	if err != nil || format == nil {
		return 0
	}
	return max(end-int64(len(levels)/format.Channels), 0)
}
