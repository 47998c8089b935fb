package form

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
)

func TestExpressionsChangesAndUnits(t *testing.T) {
	rate := doc.NewFrameRate(30)
	for unit, cases := range map[Unit]map[string]float64{
		Plain: {"50+5": 55, "*=2": 20, "+=3": 13, "-= 3": 7, "/=4": 2.5, "7/2": 3.5, "010": 10,
			"−3": -3, "2*(1+2)": 6, "5--2": 7, "1E3": 1000, ".5": 0.5},
		Frames:      {"15s": 450, "+=1s": 40, "1s + 5": 35},
		Seconds:     {"15f": 0.5},
		Centimetres: {"1.5 m": 150},
	} {
		for text, want := range cases {
			change, err := ParseChange(text, unit, rate)
			require.NoError(t, err, text)
			assert.InDelta(t, want, change(10), 1e-9, text)
		}
	}
	for _, text := range []string{"", "1/0", "/=0", "5//2", "1 2", "15s", "0x10", "1,5", "NaN", "1e999", "2**3", "(1"} {
		_, err := ParseChange(text, Plain, rate)
		assert.Error(t, err, text)
	}
}
