package audio_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/audio"
	"cueline/internal/dev/testkit"
	"cueline/internal/sys/ffmpeg"
)

// encoded returns the beep of the fixtures, as ffmpeg writes it to a file with those options.
func encoded(t *testing.T, options string) []byte {
	t.Helper()
	testkit.Need(t, "ffmpeg")
	const beep = `-f lavfi -i aevalsrc=0.5*sin(2*PI*440*(t-0.1))*between(t\,0.1\,0.2):s=48000 -af atrim=end_sample=12000 `
	folder := t.TempDir()
	require.NoError(t, ffmpeg.Run(t.Context(), folder, nil, strings.Fields(beep+options+" out")...))
	return testkit.ReadFile(t, filepath.Join(folder, "out"))
}

func TestEachFormatKeepsItsLengthAndTiming(t *testing.T) {
	t.Parallel()
	for _, options := range []string{
		"-f flac", "-ar 96000 -ac 2 -sample_fmt s32 -f flac", "-c:a flac -f ogg", "-f opus", "-f aiff", "-c:a pcm_f32be -f aiff",
		"-c:a pcm_mulaw -f wav", "-f caf", "-f w64", "-c:a alac -f ipod",
		"-ar 22050 -f mp3", "-ar 11025 -b:a 64k -f mp3", "-ar 24000 -f mp3", "-ac 1 -q:a -1 -f ogg",
	} {
		t.Run(options, func(t *testing.T) {
			c, err := decodeBytes(t, encoded(t, options))
			require.NoError(t, err)
			if !strings.Contains(options, "-ac 2") { // ffmpeg lowers a mono sound that it makes stereo
				assertBeep(t, c)
			}
			assert.InDelta(t, 0.25, c.Seconds(), 1.01/float64(c.Rate()))
		})
	}
}

func TestADPCMPlays(t *testing.T) {
	for _, codec := range []string{"adpcm_ms", "adpcm_ima_wav"} {
		c, err := decodeBytes(t, encoded(t, "-c:a "+codec+" -block_size 64 -f wav"))
		require.NoError(t, err)
		assert.InDelta(t, 0.25, c.Seconds(), 0.003, "the last block is filled with silence")
		assertBeep(t, audio.NewClip(c.Rate(), c.Samples()[:12000]))
	}
}

func TestOggFilesThatAreNotOneWholeStream(t *testing.T) {
	whole := encoded(t, "-page_duration 20000 -f ogg")
	c, err := decodeBytes(t, whole[:len(whole)-10])
	require.NoError(t, err)
	assert.InDelta(t, 0.225, c.Seconds(), 0.025, "it plays as far as it is whole")

	for _, after := range [][]byte{append([]byte("TAG"), make([]byte, 125)...), whole} {
		c, err = decodeBytes(t, slices.Concat(whole, after))
		require.NoError(t, err)
		assertBeep(t, c)
	}

	c, err = decodeBytes(t, encoded(t, "-output_ts_offset 100 -page_duration 20000 -f ogg"))
	require.NoError(t, err)
	assert.InDelta(t, 0.25, c.Seconds(), 0.005, "its positions start at 100 s")
}

func TestWithNoFFmpegTheMessageSaysHowToGetIt(t *testing.T) {
	flac := encoded(t, "-f flac")
	t.Setenv("PATH", "")
	_, err := decodeBytes(t, flac)
	require.ErrorIs(t, err, ffmpeg.ErrMissing)
	assert.ErrorContains(t, err, `it needs the ffmpeg program, which is not on the PATH. Get it with "sudo apt install ffmpeg"`)
	_, err = decodeBytes(t, audio.MonoWAV(8000, 1))
	assert.NoError(t, err)
}

func TestANameOrAPlaylistOpensNoOtherFile(t *testing.T) {
	flac, other := encoded(t, "-f flac"), testkit.TempFile(t, "other.wav", audio.MonoWAV(8000, make([]int16, 8000)...))
	t.Chdir(filepath.Dir(other))
	for _, name := range []string{"-version", "concat:other.wav", "pipe:0", "%03d.flac", "list.m3u8"} {
		require.NoError(t, os.WriteFile(name, flac, 0o600))
		seconds, err := audio.Seconds(t.Context(), name)
		require.NoError(t, err, name)
		assert.Equal(t, 0.25, seconds, name)
	}
	for _, playlist := range []string{
		"ffconcat version 1.0\nfile other.wav\n",
		"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + other + "\n#EXT-X-ENDLIST\n",
	} {
		for _, start := range []string{"", "fLaC\n", "OggS\n", "\xff\xfb\n"} {
			_, err := decodeNamed(t, "list.m3u8", []byte(start+playlist))
			assert.Error(t, err)
		}
	}
}

func TestAnArchiveThatHoldsAnMP3IsNoSound(t *testing.T) {
	mp3 := fixture(t, "beep.mp3")
	var tarred, zipped bytes.Buffer
	tarWriter, zipWriter := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
	require.NoError(t, tarWriter.WriteHeader(&tar.Header{Name: "beep.mp3", Size: int64(len(mp3))}))
	member, err := zipWriter.CreateHeader(&zip.FileHeader{Name: "beep.mp3", Method: zip.Store})
	require.NoError(t, err)
	_, tarErr := tarWriter.Write(mp3)
	_, zipErr := member.Write(mp3)
	require.NoError(t, errors.Join(tarErr, zipErr, tarWriter.Close(), zipWriter.Close()))
	for name, data := range map[string][]byte{
		"a.tar": tarred.Bytes(), "tar.mp3": tarred.Bytes(), "a.zip": zipped.Bytes(), "zip.mp3": zipped.Bytes(),
		"a.db": append([]byte("SQLite format 3\x00"), mp3...),
	} {
		_, err := decodeNamed(t, name, data)
		assert.ErrorIs(t, err, audio.ErrUnknownKind, name)
	}
}

func TestResamplingAddsNoTone(t *testing.T) {
	for _, c := range []struct{ rate, hertz, gain float64 }{
		{96000, 40000, 0}, {88200, 30000, 0}, {192000, 26000, 0}, {192000, 90000, 0},
		{96000, 1000, 1}, {192000, 17000, 1}, {44100, 15000, 1}, {8000, 3000, 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			tone := func(seconds float64) float64 { return 0.9 * math.Sin(2*math.Pi*c.hertz*seconds) }
			samples := make([]audio.Pair, int(c.rate/10))
			for i := range samples {
				samples[i][1] = audio.Quantise(float32(tone(float64(i) / c.rate)))
			}
			clip := audio.NewClip(int(c.rate), samples)
			for i := 1000.0; i < 2000; i++ {
				_, right := clip.At(i * c.rate / 48000)
				require.InDelta(t, c.gain*tone(i/48000), right, 0.0005) // -66 dB
			}
		})
	}
}
