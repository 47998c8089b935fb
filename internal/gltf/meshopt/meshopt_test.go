package meshopt_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/dev/testkit"
	"cueline/internal/gltf/meshopt"
)

type peerCase struct {
	meshopt.Format
	Encoded, Decoded []byte
}

func peerCases(t *testing.T) (cases []peerCase) {
	require.NoError(t, json.Unmarshal(testkit.Node(t, "meshopt-cases.js", nil), &cases))
	require.NotEmpty(t, cases)
	return cases
}

func TestDecodingMatchesMeshoptimizer(t *testing.T) {
	for _, c := range peerCases(t) {
		got, err := meshopt.Decode(c.Encoded, c.Format)
		require.NoError(t, err, c.Format)
		require.Len(t, got, len(c.Decoded))
		if c.Filter == "NONE" || c.Filter == "EXPONENTIAL" {
			assert.True(t, bytes.Equal(c.Decoded, got), c.Format)
			continue
		}
		// The specification lets the other filters differ by one in the last place.
		size := c.Stride / 4
		for at := 0; at < len(got); at += size {
			difference := int(int8(got[at] - c.Decoded[at]))
			if size == 2 {
				difference = int(int16(binary.LittleEndian.Uint16(got[at:]) - binary.LittleEndian.Uint16(c.Decoded[at:])))
			}
			require.InDelta(t, 0, difference, 1, "%v, byte %d", c.Format, at)
		}
	}
}

func TestDamageGivesAnErrorOrTheRightSize(t *testing.T) {
	cases := peerCases(t)
	testkit.Property(t, func(t *rapid.T) {
		c := cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")]
		_, err := meshopt.Decode(c.Encoded, meshopt.Format{Mode: c.Mode, Filter: c.Filter, Count: 300_000_000, Stride: c.Stride})
		require.ErrorContains(t, err, "damaged")

		data := slices.Clone(c.Encoded)
		at := rapid.IntRange(0, len(data)-1).Draw(t, "at")
		data[at] = rapid.Byte().Draw(t, "byte")
		for _, damaged := range [][]byte{data, data[:at]} {
			if got, err := meshopt.Decode(damaged, c.Format); err == nil {
				require.Len(t, got, c.Count*c.Stride)
			}
		}
	})
}
