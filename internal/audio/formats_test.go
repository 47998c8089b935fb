package audio_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/audio"
	"cueline/internal/dev/testkit"
)

// assertTone wants 440 Hz, and little else, in the middle tenth of a quarter second.
func assertTone(t *testing.T, name string, data []byte, secondsOver float64) {
	t.Helper()
	c, err := decodeNamed(t, name, data)
	require.NoError(t, err)
	assert.InDelta(t, 0.25+secondsOver/2, c.Seconds(), 0.001+secondsOver/2)
	for side := range 2 {
		var along, across, power float64
		middle := c.Samples()[c.Rate()/10 : c.Rate()/5]
		for i, sample := range middle {
			sin, cos := math.Sincos(2 * math.Pi * 440 * float64(i) / float64(c.Rate()))
			level := float64(sample[side]) / 32768
			along, across, power = along+level*cos, across+level*sin, power+level*level
		}
		assert.Greater(t, 2*(along*along+across*across)/float64(len(middle))/power, 0.98)
		assert.Greater(t, math.Sqrt(power/float64(len(middle))), 0.005)
	}
}

func TestFilesAsToolsLeaveThem(t *testing.T) {
	testkit.Need(t, "ffmpeg")
	for _, name := range []string{"surround.ogg", "rf64.wav", "streamed.wav", "padded.mp3"} {
		t.Run(name, func(t *testing.T) {
			assertTone(t, name, testkit.ReadFile(t, filepath.Join("..", "..", "testdata", "cases", "faults", name)), 0)
		})
	}
}

func TestWhatFFmpegWritesIsRead(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "ffmpeg")
	const sixteen = "-filter_complex asplit=16,amerge=16 "
	for _, format := range []string{
		"-rf64 always -f wav", "-ac 6 -c:a pcm_s24le -f wav", "-ac 8 -c:a pcm_f32le -f wav", sixteen + "-f wav", sixteen + "-f ogg",
		"-ac 3 -f ogg", "-ac 6 -q:a -1 -f ogg", "-ac 6 -q:a 2 -f ogg", "-af pan=5.1|c0=c0|c2=c0|c3=c0 -q:a 10 -f ogg", "-ac 8 -f ogg",
		"-ac 6 -q:a 10 -f ogg",
		"-ar 22050 -f mp3", "-ar 22050 -ac 2 -b:a 80k -f mp3", "-ar 22050 -b:a 160k -f mp3",
		"-ac 2 -q:a 2 -write_id3v1 1 -metadata title=A -f mp3", "-c:a libmp3lame -f wav",
	} {
		t.Run(format, func(t *testing.T) {
			data, err := exec.CommandContext(t.Context(), "ffmpeg", strings.Fields("-f lavfi -i sine=440:d=0.25 "+format+" -")...).Output()
			if err != nil {
				testkit.Lacks(t, "this ffmpeg cannot write the format")
			}
			over := 0.0
			if strings.Contains(format, "mp3") { // through a pipe, the encoder cannot note its lead-in
				over = 0.1
			}
			assertTone(t, "sound", data, over)
		})
	}
}

func TestWAVSizesThatWereNeverFilledIn(t *testing.T) {
	plain := audio.MonoWAV(8000, 1, 2, 3)
	long := slices.Concat([]byte("BW64"), audio.LE32(-1), plain[8:12], audio.Chunk("ds64", 28, patched(make([]byte, 28), 8, 6)),
		plain[12:36], audio.Chunk("data", -1, plain[44:]))
	files := [][]byte{append(long, audio.Chunk("axml", 2, []byte("<>"))...),
		slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x01\x00"), plain)}
	for _, size := range []int{0, -1, -36, math.MaxInt32, 0x7fff0000, 1 << 31} {
		streamed := patched(plain, 40, audio.LE32(size)...)
		files = append(files, streamed, slices.Concat(streamed, audio.Chunk("LIST", 4, []byte("INFO")), audio.Chunk("id3 ", 1, []byte{0, 0})))
	}
	for i, data := range files {
		c, err := decodeBytes(t, data)
		require.NoError(t, err, i)
		assert.Equal(t, []audio.Pair{{1, 1}, {2, 2}, {3, 3}}, c.Samples(), i)
	}
}

func TestJunkAroundMP3FramesIsNotHeard(t *testing.T) {
	mp3, noise := fixture(t, "beep.mp3"), make([]byte, 2<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	tagHoldingFrames := slices.Concat([]byte("ID3\x03\x00\x00\x00\x00"), []byte{byte(len(mp3) >> 7), byte(len(mp3) & 0x7f)}, mp3)
	for _, junk := range [][]byte{{0}, []byte("ICY 200 OK\r\n\r\n"), {0xff, 0xfb, 0x90, 0}, noise, append([]byte{0}, tagHoldingFrames...)} {
		c, err := decodeNamed(t, "a.MP3", slices.Concat(junk, mp3, []byte("TAG"), junk))
		require.NoError(t, err)
		assertBeep(t, c)
	}
	_, err := decodeBytes(t, noise)
	require.ErrorIs(t, err, audio.ErrUnknownKind)
}

func TestSurroundKeepsItsSides(t *testing.T) {
	const channels = 6
	levels := make([]int16, channels*channels)
	for c := range channels {
		levels[c*channels+c] = 26642 // 10,000 × (1 + 2 × 0.7071 + 0.25)
	}
	data, _ := binary.Append(audio.WAVHeader(wavPCM, channels, 8000, 16, 2*len(levels)), binary.LittleEndian, levels)
	c, err := decodeBytes(t, data)
	require.NoError(t, err)
	assert.Equal(t, []audio.Pair{{10000, 0}, {0, 10000}, {7071, 7071}, {2500, 2500}, {7071, 0}, {0, 7071}}, c.Samples())
}
