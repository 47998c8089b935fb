package audio

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

const (
	// mp3DecoderDelay is the samples of silence that any decoder puts before the sound.
	mp3DecoderDelay = 529
	// mp3SureRun is how many frames in a row chance does not put among stray bytes.
	mp3SureRun     = 3
	id3HeaderBytes = 10
)

// paddedMPEG2Rate is the one MPEG-2 rate whose frames may have a byte of padding, with which the library plays noise.
const paddedMPEG2Rate = 22050

// startsWithMPEGSync reports whether data starts, after any zeros, as a Layer II or III frame of any version does.
func startsWithMPEGSync(data []byte) bool {
	data = bytes.TrimLeft(data, "\x00")
	return len(data) > 1 && data[0] == 0xff && (data[1]&0xe6 == 0xe2 || data[1]&0xe6 == 0xe4)
}

// mp3Frame is what the header of a Layer III frame says.
type mp3Frame struct {
	rate, samples int
	bytes         int
	// payload is the offset of what follows the side information.
	payload int
}

var (
	mpeg1Kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	mpeg1Rates    = [4]int{44100, 48000, 32000}
)

// parseMP3Frame reports whether data starts with a whole MPEG-1 or MPEG-2 Layer III frame.
func parseMP3Frame(data []byte) (mp3Frame, bool) {
	if len(data) < 4 || data[0] != 0xff || data[1]&0xf6 != 0xf2 {
		return mp3Frame{}, false
	}
	f := mp3Frame{rate: mpeg1Rates[data[2]>>2&3], samples: 1152}
	kilobits, sideBytes := mpeg1Kilobits[data[2]>>4], [2]int{32, 17}
	if mpeg2 := data[1]&8 == 0; mpeg2 {
		f.rate /= 2
		f.samples = 576
		kilobits = mpeg2Kilobits[data[2]>>4]
		sideBytes = [2]int{17, 9}
	}
	if f.rate == 0 || kilobits == 0 {
		return f, false
	}
	f.bytes, f.payload = f.samples*125*kilobits/f.rate+int(data[2]>>1&1), 4+sideBytes[data[3]>>6/3]
	return f, f.bytes <= len(data)
}

// probeMP3 counts the frames itself and hands the decoder nothing else, since
// the decoder trusts the size of a tag and stops at the first stray byte.
func probeMP3(file *io.SectionReader) (*source, error) {
	if file.Size() > maxMP3Bytes {
		return nil, fmt.Errorf("its size is over the limit of %d MiB for MP3 files", maxMP3Bytes>>20)
	}
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	synced := startsWithMPEGSync(data)
	stream, first, count := gatherMP3Frames(data)
	other := &conversion{format: "mp3", data: io.NewSectionReader(bytes.NewReader(stream), 0, int64(len(stream)))}
	switch {
	case count == 0 && synced: // Layer II, or a rate below 16 kHz
		return nil, &conversion{format: "mp3", data: file}
	case count == 0:
		return nil, errors.New("it holds no MP3 sound")
	}
	s := &source{rate: first.rate, channels: 2, length: int64(count) * int64(first.samples)}
	skip := 0
	if delay, padding, isInfo := mp3Info(stream[min(first.payload, first.bytes):first.bytes]); isInfo {
		stream, s.length = stream[first.bytes:], s.length-int64(first.samples)
		if delay > 0 {
			skip = delay + mp3DecoderDelay
			s.length -= int64(delay + max(padding, mp3DecoderDelay))
		}
	}
	other.length = s.length
	if first.rate == paddedMPEG2Rate {
		return nil, other
	}
	s.decode = func(ctx context.Context, samples []pair) (_ []pair, err error) {
		defer other.onPanic(&err)
		// MultiReader hides Seek, which would make the decoder count the frames again.
		decoder, err := mp3.NewDecoder(io.MultiReader(bytes.NewReader(stream)))
		if err == nil {
			_, err = io.CopyN(io.Discard, decoder, int64(4*skip))
		}
		for block := make([]byte, 1<<14); err == nil && len(samples) < cap(samples) && ctx.Err() == nil; {
			var n int
			n, err = io.ReadFull(decoder, block[:min(len(block), 4*(cap(samples)-len(samples)))])
			for b := block[:n]; len(b) >= 4; b = b[4:] {
				samples = append(samples, pair{int16(littleEndian.Uint16(b)), int16(littleEndian.Uint16(b[2:]))})
			}
		}
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, other
		}
		return samples, ctx.Err()
	}
	return s, nil
}

// id3Bytes returns the whole size of the ID3v2 tag that data starts with, or 0.
func id3Bytes(data []byte) (size int) {
	if len(data) < id3HeaderBytes || string(data[:3]) != "ID3" || data[3] < 2 || data[3] > 4 {
		return 0
	}
	for _, b := range data[6:id3HeaderBytes] {
		size = size<<7 | int(b&0x7f)
	}
	if hasFooter := data[3] == 4 && data[5]&0x10 != 0; hasFooter {
		size += id3HeaderBytes
	}
	return id3HeaderBytes + size
}

// gatherMP3Frames moves the frames to the front of data, with nothing between them.
func gatherMP3Frames(data []byte) (stream []byte, first mp3Frame, count int) {
	stream = data[:0]
	for rest, inStep := data, false; len(rest) > 0; {
		if rest[0] != 0xff {
			size := id3Bytes(rest) // a tag's picture may hold anything
			if size == 0 || size > len(rest) {
				size = 1
			}
			rest, inStep = rest[size:], false
			continue
		}
		f, ok := parseMP3Frame(rest)
		inStep = ok && (count == 0 || f.rate == first.rate) && (inStep || startsMP3Run(rest, f.rate))
		if !inStep {
			rest = rest[1:]
			continue
		}
		if count == 0 {
			first = f
		}
		stream = append(stream, rest[:f.bytes]...)
		rest = rest[f.bytes:]
		count++
	}
	return stream, first, count
}

// startsMP3Run reports whether frames of one rate follow each other for a sure run, or to the very end.
func startsMP3Run(data []byte, rate int) bool {
	for i := 0; i < mp3SureRun && len(data) > 0; i++ {
		f, ok := parseMP3Frame(data)
		if !ok || f.rate != rate {
			return false
		}
		data = data[f.bytes:]
	}
	return true
}

// mp3Info reads the silent first frame in which an encoder notes how many samples
// it added at each end. Without taking those off, a sound starts some 50 ms late.
func mp3Info(payload []byte) (delay, padding int, isInfo bool) {
	if len(payload) < 8 || string(payload[:4]) != "Xing" && string(payload[:4]) != "Info" {
		return 0, 0, false
	}
	const gapsInEncoderNote = 21
	at := 8 + gapsInEncoderNote
	for flag, size := range [4]int{4, 4, 100, 4} {
		at += size * int(payload[7]>>flag&1)
	}
	if at+4 > len(payload) {
		return 0, 0, true
	}
	gaps := binary.BigEndian.Uint32(payload[at:]) >> 8
	return int(gaps >> 12), int(gaps & 0xfff), true
}
