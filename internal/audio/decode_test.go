package audio_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/audio"
	"cueline/internal/dev/testkit"
)

// The encodings of a WAV file.
const wavPCM, wavFloat = 1, 3

// Both fixtures are 0.1 s of silence, 0.1 s of 440 Hz at half scale, and 0.05 s of silence:
//
//	sox -n -r 44100 -c 1 -C -6.2 beep.mp3 synth 0.1 sine 440 vol 0.5 pad 0.1 0.05
//	sox -n -r 22050 -c 2 -C 0 beep.ogg synth 0.1 sine 440 vol 0.5 pad 0.1 0.05 remix 1 0
func fixture(t testing.TB, name string) []byte {
	return testkit.ReadFile(t, filepath.Join("testdata", name))
}

func decodeBytes(t testing.TB, data []byte) (*audio.Clip, error) {
	return decodeNamed(t, "sound", data)
}

// decodeNamed also checks that Seconds agrees with what was decoded.
func decodeNamed(t testing.TB, name string, data []byte) (*audio.Clip, error) {
	path := testkit.TempFile(t, name, data)
	c, err := audio.Decode(t.Context(), path)
	if err == nil {
		seconds, err := audio.Seconds(t.Context(), path)
		require.NoError(t, err)
		assert.Equal(t, c.Seconds(), seconds)
	}
	return c, err
}

// assertBeep checks the wave's phase too, which a shift of a few samples would spoil.
func assertBeep(t *testing.T, c *audio.Clip) {
	t.Helper()
	assert.InDelta(t, 0.25, c.Seconds(), 0.001)
	for seconds := 0.11; seconds < 0.19; seconds += 0.0037 {
		left, _ := c.At(seconds * float64(c.Rate()))
		require.InDelta(t, 0.5*math.Sin(2*math.Pi*440*(seconds-0.1)), left, 0.06, "at %v s", seconds)
	}
	assert.Less(t, c.Peak(0, 0.08).Max, 0.05)
}

func TestMP3AndVorbisStartOnTimeWithNoOtherProgram(t *testing.T) {
	t.Setenv("PATH", "")
	mp3 := fixture(t, "beep.mp3")
	for name, data := range map[string][]byte{
		"Ogg": fixture(t, "beep.ogg"),
		"MP3": mp3,
		"MP3 between tags": slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x01\x00"), bytes.Repeat([]byte{0xff, 0xfb}, 64),
			make([]byte, 9), mp3, []byte("APETAGEX\xff\xfb\x10"), make([]byte, 200)),
	} {
		t.Run(name, func(t *testing.T) {
			c, err := decodeBytes(t, data)
			require.NoError(t, err)
			assertBeep(t, c)
		})
	}
}

func TestWhatSoxWritesIsRead(t *testing.T) {
	testkit.Need(t, "sox")
	testkit.Need(t, "ffmpeg")
	for _, format := range []string{
		"-r 8000 -b 8 -t wav", "-r 96000 -b 24 -c 2 -t wav", "-b 32 -e signed -c 6 -t wav", "-b 32 -e float -t wav", "-b 64 -e float -c 2 -t wav",
		"-r 8000 -C 3 -t ogg", "-r 44100 -C -1 -c 2 -t ogg", "-r 48000 -C 10 -c 2 -t ogg", "-r 48000 -C 4 -c 5 -t ogg",
	} {
		t.Run(format, func(t *testing.T) {
			// Through a pipe, sox cannot go back to write a WAV file's sizes.
			data, err := exec.CommandContext(t.Context(), "sox",
				strings.Fields("-n "+format+" - synth 0.1 sine 440 vol 0.5 pad 0.1 0.05")...).Output()
			if err != nil {
				testkit.Lacks(t, "this sox cannot write the format")
			}
			c, err := decodeBytes(t, data)
			require.NoError(t, err)
			assertBeep(t, c)
		})
	}
}

func TestWAVSamplesAreExact(t *testing.T) {
	floats, _ := binary.Append(audio.WAVHeader(wavFloat, 2, 8000, 32, 16), binary.LittleEndian, []float32{0.5, -7, float32(math.NaN()), 1})
	plain := audio.MonoWAV(8000, -32768, 1, 32767)
	withJunk := slices.Concat(plain[:12], audio.Chunk("JUNK", 3, []byte("abc\x00")), plain[12:])
	for name, c := range map[string]struct {
		data []byte
		want []audio.Pair
	}{
		"16 bits":            {plain, []audio.Pair{{-32768, -32768}, {1, 1}, {32767, 32767}}},
		"after an odd chunk": {withJunk, []audio.Pair{{-32768, -32768}, {1, 1}, {32767, 32767}}},
		"8 bits":             {append(audio.WAVHeader(wavPCM, 2, 8000, 8, 2), 0, 192), []audio.Pair{{-32768, 16384}}},
		"floating point":     {floats, []audio.Pair{{16384, -32768}, {0, 32767}}},
	} {
		got, err := decodeBytes(t, c.data)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, got.Samples(), name)
	}
}

func patched(data []byte, at int, with ...byte) []byte {
	data = bytes.Clone(data)
	copy(data[at:], with)
	return data
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	testkit.Need(t, "ffmpeg")
	ogg := fixture(t, "beep.ogg")
	silentFrame := append([]byte{0xff, 0xf3, 0x18, 0xc0}, make([]byte, 32)...) // 36 ms at 16 kHz
	for _, c := range []struct {
		want string
		data []byte
		size int64
	}{
		{"not a WAV, MP3, Ogg, FLAC", nil, 0},
		{"holds no sound", audio.MonoWAV(8000), 0},
		{"sample rate of 0 Hz", audio.MonoWAV(0, 1), 0},
		{"sample rate of 384000 Hz", audio.MonoWAV(384000, 1), 0},
		{"0 channels", append(audio.WAVHeader(wavPCM, 0, 8000, 16, 2), 0, 0), 0},
		{`"data" claims 2000000000 bytes, but the file has only 0`, audio.WAVHeader(wavPCM, 1, 8000, 16, 2e9), 0},
		{"chunks are over the limit", []byte("RIFF\x00\x00\x00\x00WAVE"), 1 << 20},
		{"limit of 30 minutes at 8000 Hz", audio.WAVHeader(wavPCM, 1, 8000, 8, 14_400_001), 14_400_100},
		{"limit of 7.5 minutes at 192000 Hz", audio.WAVHeader(wavPCM, 1, 192000, 8, 86_400_001), 86_400_100},
		{"limit of 1 GiB", audio.MonoWAV(8000, 1), 1<<30 + 1},
		{"limit of 128 MiB", silentFrame, 128<<20 + 1},
		{"ID3 tag claims 268435455 bytes", []byte("ID3\x04\x00\x00\x7f\x7f\x7f\x7f"), 0},
		{"no MP3 sound", []byte("ID3\x04"), 4 << 20},
		{"limit of 30 minutes at 16000 Hz", bytes.Repeat(silentFrame, 50_001), 0},
		{"is damaged", ogg[:200], 0},
		{"is damaged", patched(ogg, bytes.Index(ogg, []byte("\x05vorbis"))+11, 0xff, 0xff, 0xff, 0xff, 0xff), 0},
		{"is damaged", []byte("fLaC and no more"), 0},
	} {
		t.Run(c.want, func(t *testing.T) {
			path := testkit.TempFile(t, "sound", c.data)
			require.NoError(t, os.Truncate(path, max(c.size, int64(len(c.data)))))
			assert.Less(t, allocated(func() {
				_, err := audio.Seconds(t.Context(), path)
				assert.ErrorContains(t, err, c.want)
			}), uint64(16<<20))
		})
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f, "beep.mp3"))
	f.Add(fixture(f, "beep.ogg"))
	f.Add(audio.MonoWAV(8000, 1, 2, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.Less(t, allocated(func() {
			if c, err := audio.Decode(t.Context(), testkit.TempFile(t, "sound", data)); err == nil {
				assert.Positive(t, c.Seconds())
			}
		}), uint64(512<<20))
	})
}
