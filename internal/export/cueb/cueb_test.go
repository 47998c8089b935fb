package cueb_test

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/export/cueb"
)

// The tests in players read the files back.

func fade(keys ...doc.Keyframe) *doc.Document {
	d := doc.New(doc.NewSequence("Seq", "", 29.97, 200))
	d.Bindings = []doc.Binding{doc.NewBinding("Se", doc.BindingGlobal, "")}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackProperty, "Se", doc.PathFade, keys...)}
	return d
}

// Games keep these files, so version 1 stays as docs/runtime.md lays it out.
func TestTheBytesAreThoseOfTheLayout(t *testing.T) {
	got, err := cueb.Encode(fade(doc.NewKeyframe(1, doc.FloatValue(-0.3), ""), doc.NewKeyframe(200, doc.FloatValue(1.0/3), "")))
	require.NoError(t, err)
	body := slices.Concat(
		[]byte{9, 3, 0, 0, 1, 0, 0, 0, 1, 2, 2, 0, 0, 0, 0},                   // the sizes
		[]byte{0, 2, 'S', 'e', 2, 1, 'q', 0, 1, 'T'},                          // the strings
		[]byte{2, 0, 0x80, 0xcc, 0x3a, 0xe9, 7, 0xc8, 1, 0, 0, 0, 0, 0, 0, 0}, // 30000/1001 a second, for 200
		[]byte{1, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},                // the binding
		[]byte{3, 0, 1, 0, 0, 1, 2},                                           // the track
		[]byte{1, 3<<5 | 16 | 1, 1},                                           // frame 1, -0.3, linear
		[]byte{0xc7, 1, 15, 0x55, 0x55, 0x55, 0x55, 0x55, 0x55, 0xd5, 0x3f},   // 199 later, 1/3
	)
	header := binary.LittleEndian.AppendUint32([]byte{'C', 'U', 'E', 'B', 1, 0, 0, 0, byte(16 + len(body)), 0, 0, 0}, crc32.ChecksumIEEE(body))
	assert.Equal(t, append(header, body...), got)
}

func TestTheSameDocumentGivesTheSameBytes(t *testing.T) {
	first, err := cueb.Encode(testkit.WalkShot(t))
	require.NoError(t, err)
	for range 5 {
		again, err := cueb.Encode(testkit.WalkShot(t))
		require.NoError(t, err)
		assert.Equal(t, first, again)
	}
}

func TestWhatAPlayerCannotHoldIsRefused(t *testing.T) {
	_, err := cueb.Encode(fade(doc.NewKeyframe(0, doc.StringValue("a\x00b"), "")))
	require.ErrorContains(t, err, `"a\x00b" holds the character U+0000`)
	fast := fade(doc.NewKeyframe(0, doc.FloatValue(0), ""))
	fast.Rate = doc.NewFrameRate(1e9)
	_, err = cueb.Encode(fast)
	require.ErrorContains(t, err, "tick rate")
}
