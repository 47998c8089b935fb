package audio

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// WAV is read here because beep's reader refuses floating-point files, which
// sound tools write by default, and allocates whatever size a header claims.

const (
	wavPCM        = 1
	wavFloat      = 3
	wavMP3        = 0x55
	wavExtensible = 0xfffe
	maxWAVChunks  = 1024
)

var littleEndian = binary.LittleEndian

func probeWAV(file *io.SectionReader) (*source, error) {
	formatChunk, data, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	var format [26]byte
	if n, _ := formatChunk.ReadAt(format[:], 0); n < 16 {
		return nil, errors.New("its WAV format chunk is cut off")
	}
	encoding := littleEndian.Uint16(format[0:])
	channels := int(littleEndian.Uint16(format[2:]))
	mask := uint32(0)
	if encoding == wavExtensible {
		encoding, mask = littleEndian.Uint16(format[24:]), littleEndian.Uint32(format[20:])
	}
	if encoding == wavMP3 {
		return probeMP3(data)
	}
	width := (int(littleEndian.Uint16(format[14:])) + 7) / 8
	level := wavLevelReader(encoding, width)
	if level == nil {
		return nil, &conversion{format: "wav", data: file}
	}
	s := &source{channels: channels, rate: int(littleEndian.Uint32(format[4:]))}
	stride := width * s.channels
	s.length = data.Size() / int64(max(stride, 1))
	s.decode = func(ctx context.Context, samples []pair) ([]pair, error) {
		buffer, levels := make([]byte, 1<<16/stride*stride), make([]float32, channels)
		mix := newDownmix(channels, wavSpeakers(channels, mask))
		for int64(len(samples)) < s.length && ctx.Err() == nil {
			block := buffer[:min(int64(len(buffer)), (s.length-int64(len(samples)))*int64(stride))]
			if _, err := io.ReadFull(data, block); err != nil {
				return nil, err
			}
			for ; len(block) > 0; block = block[stride:] {
				for c := range levels {
					levels[c] = level(block[c*width:])
				}
				samples = append(samples, mix.stereo(levels))
			}
		}
		return samples, ctx.Err()
	}
	return s, nil
}

func wavChunks(file *io.SectionReader) (format, data *io.SectionReader, err error) {
	var header [12]byte
	if _, err := file.ReadAt(header[:], 0); err != nil || string(header[8:]) != "WAVE" {
		return nil, nil, errors.New("it is a RIFF file but not a WAV file")
	}
	at, longSize := int64(len(header)), int64(0)
	for range maxWAVChunks {
		if _, err := file.ReadAt(header[:8], at); err != nil {
			return nil, nil, errors.New("it ends before its WAV format and sound data")
		}
		at += 8
		name := string(header[:4])
		size := int64(littleEndian.Uint32(header[4:]))
		left := file.Size() - at
		if name == "data" {
			size = wavDataBytes(io.NewSectionReader(file, at, left), size, longSize)
		}
		if size > left {
			return nil, nil, fmt.Errorf("its WAV chunk %q claims %d bytes, but the file has only %d left", name, size, left)
		}
		switch name {
		case "ds64": // RF64 and BW64 keep their sizes here
			if _, err := file.ReadAt(header[:8], at+8); err == nil {
				longSize = max(int64(littleEndian.Uint64(header[:])), 0)
			}
		case "fmt ":
			format = io.NewSectionReader(file, at, size)
		case "data":
			data = io.NewSectionReader(file, at, size)
		}
		if format != nil && data != nil {
			return format, data, nil
		}
		at += size + size%2
	}
	return nil, nil, fmt.Errorf("its WAV chunks are over the limit of %d", maxWAVChunks)
}

// wavDataBytes returns the size of the sound at the start of rest. A program that writes to a
// pipe, or is stopped, cannot go back to give it, and leaves 0 or a value near 2 or 4 GiB.
func wavDataBytes(rest *io.SectionReader, size, longSize int64) int64 {
	const near = 1 << 16
	if size == math.MaxUint32 && longSize > 0 {
		return longSize
	}
	if size != 0 && size < 1<<32-near && (size < 1<<31-near || size > 1<<31+near) {
		return size
	}
	// Such a program may still end the file with tags, which would play as a click.
	tail := make([]byte, min(rest.Size(), near))
	before := rest.Size() - int64(len(tail))
	if _, err := rest.ReadAt(tail, before); err != nil {
		return rest.Size()
	}
	for end := -1; end != len(tail); {
		end = len(tail)
		for _, name := range [...]string{"LIST", "id3 ", "ID3 ", "cue "} {
			if at := bytes.LastIndex(tail, []byte(name)); at >= 0 && at+8 <= len(tail) {
				if spare := int64(len(tail)-at-8) - int64(littleEndian.Uint32(tail[at+4:])); spare == 0 || spare == 1 {
					tail = tail[:at]
				}
			}
		}
	}
	return before + int64(len(tail))
}

// wavLevelReader returns nil for an encoding that cannot be read.
func wavLevelReader(encoding uint16, width int) func([]byte) float32 {
	switch {
	case encoding == wavFloat && width == 4:
		return func(b []byte) float32 { return math.Float32frombits(littleEndian.Uint32(b)) }
	case encoding == wavFloat && width == 8:
		return func(b []byte) float32 { return float32(math.Float64frombits(littleEndian.Uint64(b))) }
	case encoding == wavPCM && width == 1:
		return func(b []byte) float32 { return float32(b[0])/128 - 1 }
	case encoding == wavPCM && width >= 2 && width <= 4:
		// A clip keeps 16 bits, which are the last two bytes.
		return func(b []byte) float32 { return float32(int16(littleEndian.Uint16(b[width-2:]))) / fullScale }
	}
	return nil
}
