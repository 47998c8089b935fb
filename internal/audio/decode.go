package audio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cueline/internal/sys/spelling"
)

// The limits of a sound file.
const (
	maxFileBytes     = 1 << 30
	maxMP3Bytes      = 128 << 20
	minRate, maxRate = 1000, 192_000
	maxChannels      = 255
	maxMinutes       = 30
	// maxSamples is maxMinutes at 48 kHz, which takes 330 MiB decoded.
	maxSamples = maxMinutes * 60 * 48_000
)

var (
	errDamaged     = errors.New("its sound data is damaged")
	errUnknownKind = errors.New("it is not a WAV, MP3, Ogg, FLAC, AIFF, CAF or M4A file")
)

// Extensions returns those of the sound files that can be played, for a file chooser.
func Extensions() []string {
	return []string{".wav", ".mp3", ".ogg", ".oga", ".opus", ".flac", ".aif", ".aiff", ".aifc", ".caf", ".w64", ".m4a"}
}

// source is a sound whose headers have been read.
type source struct {
	rate, channels int
	length         int64
	// decode returns at most length samples, in the memory of the empty slice that it is given.
	decode func(ctx context.Context, samples []pair) ([]pair, error)
}

func (s *source) check() error {
	switch {
	case s.rate < minRate || s.rate > maxRate:
		return fmt.Errorf("its sample rate of %d Hz is outside the limits of %d to %d Hz", s.rate, minRate, maxRate)
	case s.channels < 1 || s.channels > maxChannels:
		return fmt.Errorf("it has %d channels, outside the limits of 1 to %d", s.channels, maxChannels)
	case s.length <= 0:
		return errors.New("it holds no sound")
	}
	if most := min(maxSamples, int64(s.rate)*60*maxMinutes); s.length > most {
		return fmt.Errorf("its length is over the limit of %.3g minutes at %d Hz", float64(most)/float64(s.rate)/60, s.rate)
	}
	return nil
}

// ffmpegFormats gives, by their signatures, the containers that only ffmpeg reads.
var ffmpegFormats = map[string]string{"fLaC": "flac", "FORM": "aiff", "caff": "caf", "RIFX": "wav", "riff": "w64"}

// probe reads the headers of a sound, whose kind it tells by its first bytes. Its error may be a *conversion.
func probe(file *io.SectionReader, name string) (*source, error) {
	if file.Size() > maxFileBytes {
		return nil, fmt.Errorf("its size is over the limit of %d GiB, on disk or decoded", maxFileBytes>>30)
	}
	file, head, tagged, err := skipID3(file)
	if err != nil {
		return nil, err
	}
	switch signature := string(head[:4]); {
	case isArchive(head):
		return nil, errUnknownKind
	case signature == "RIFF", signature == "RF64", signature == "BW64":
		return probeWAV(file)
	case signature == "OggS":
		return probeOgg(file)
	case ffmpegFormats[signature] != "":
		return nil, &conversion{format: ffmpegFormats[signature], data: file}
	case string(head[4:12]) == "ftypM4A ":
		return nil, &conversion{format: "mov", data: file}
	case tagged, startsWithMPEGSync(head), strings.EqualFold(filepath.Ext(name), ".mp3"):
		// Stray bytes may come before an MP3's first frame, and then only its tag or its name tells what it is.
		return probeMP3(file)
	}
	return nil, errUnknownKind
}

// isArchive knows tar and zip, which store a sound's bytes unchanged beside those of other files.
func isArchive(head []byte) bool {
	return bytes.HasPrefix(head[257:], []byte("ustar")) || bytes.HasPrefix(head, []byte("PK\x03\x04"))
}

// skipID3 returns what follows the tags, which taggers put before any kind of sound, and its first 64 KiB.
func skipID3(file *io.SectionReader) (rest *io.SectionReader, head []byte, tagged bool, err error) {
	const mostTags = 64
	at := int64(0)
	for range mostTags {
		head = make([]byte, 64<<10)
		if _, err := file.ReadAt(head, at); err != nil && !errors.Is(err, io.EOF) {
			return nil, nil, false, err
		}
		size := int64(id3Bytes(head))
		if size == 0 {
			break
		}
		if left := file.Size() - at; size > left {
			claimed, has := size-id3HeaderBytes, max(left-id3HeaderBytes, 0)
			return nil, nil, false, fmt.Errorf("its ID3 tag claims %d bytes, but the file has only %d left", claimed, has)
		}
		at += size
	}
	return io.NewSectionReader(file, at, file.Size()-at), head, at > 0, nil
}

// clip decodes the sound.
func (s *source) clip(ctx context.Context) (*Clip, error) {
	samples, err := s.decode(ctx, make([]pair, 0, s.length))
	if err != nil {
		return nil, err
	}
	if len(samples) == 0 {
		return nil, errDamaged
	}
	if len(samples) < cap(samples)/2 {
		samples = append([]pair(nil), samples...)
	}
	return newClip(s.rate, samples), nil
}

// stat returns what the disk says of a path. Only a plain file will do, since opening a pipe would wait for ever.
func stat(path string) (fs.FileInfo, error) {
	if path == "" {
		return nil, errors.New("it names another computer")
	}
	info, err := os.Stat(path)
	if err != nil {
		if mismatch := spelling.Check(path); mismatch != nil {
			return nil, fmt.Errorf("it %w", mismatch)
		}
		return nil, errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return info, nil
}

// withSource calls use while the sound file at path is open: as it is, or failing that as ffmpeg converts it.
func withSource(ctx context.Context, path string, use func(*source) error) error {
	return withFile(path, use, func(c *conversion) error { return c.withSource(ctx, use) })
}

func withFile(path string, use func(*source) error, convert func(*conversion) error) error {
	info, err := stat(path)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	s, err := probe(io.NewSectionReader(file, 0, info.Size()), path)
	if err == nil {
		err = s.check()
	}
	if err == nil {
		err = use(s)
	}
	if c, needed := errors.AsType[*conversion](err); needed {
		return convert(c)
	}
	return err
}
