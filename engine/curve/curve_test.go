package curve_test

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine/curve"
	"cueline/internal/dev/testkit"
)

// easeCase is x1, y1, x2, y2 and alpha.
type easeCase [5]float64

func (c easeCase) value() float64 { return curve.NewEase(c[0], c[1], c[2], c[3]).At(c[4]) }

// exact bisects in 200-bit arithmetic, and gives the slope too.
func (c easeCase) exact() (y, slope float64) {
	number := func(f float64) *big.Float { return big.NewFloat(f).SetPrec(200) }
	at := func(p1, p2 float64, t *big.Float) *big.Float {
		points := []*big.Float{number(0), number(p1), number(p2), number(1)}
		for n := 3; n > 0; n-- {
			for i := range n {
				step := number(0).Sub(points[i+1], points[i])
				points[i].Add(points[i], step.Mul(step, t))
			}
		}
		return points[0]
	}
	t, step := number(0.5), 0.25
	for range 70 {
		t.Add(t, number(math.Copysign(step, float64(number(c[4]).Cmp(at(c[0], c[2], t))))))
		step /= 2
	}
	y, _ = at(c[1], c[3], t).Float64()
	u, _ := t.Float64()
	speed := func(p1, p2 float64) float64 { return (1-u)*(1-u)*p1 + 2*u*(1-u)*(p2-p1) + u*u*(1-p2) }
	return y, speed(c[1], c[3]) / speed(c[0], c[2])
}

func easeCases() (cases []easeCase) {
	random := rand.New(rand.NewPCG(1, 2))
	for corner := range 16 {
		for _, alpha := range []float64{1e-6, 0.001, 0.1, 0.25, 0.4999, 0.5001, 0.667, 0.8964, 0.999} {
			cases = append(cases,
				easeCase{float64(corner & 1), float64(corner >> 1 & 1), float64(corner >> 2 & 1), float64(corner >> 3), alpha})
		}
	}
	for range 2000 {
		cases = append(cases, easeCase{random.Float64(), random.Float64(), random.Float64(), random.Float64(), random.Float64()})
	}
	return cases
}

func TestKnownEaseValues(t *testing.T) {
	assert.InDelta(t, 60.970, 16+48*easeCase{1, 0, 0, 1, 0.667}.value(), 5e-4)
	assert.InDelta(t, 0.98179, easeCase{0, 0, 0.58, 1, 0.8964}.value(), 5e-6)
	assert.InDelta(t, 0.103515625, curve.Smootherstep(0.25), 1e-15)
}

func TestEaseAgreesWithExactArithmetic(t *testing.T) {
	for _, c := range easeCases() {
		if want, slope := c.exact(); slope <= 1000 {
			require.InDelta(t, want, c.value(), 1e-9, c)
		}
	}
}

func TestEaseAgreesWithBezierEasing(t *testing.T) {
	cases := easeCases()
	input, err := json.Marshal(cases)
	require.NoError(t, err)
	var want []float64
	require.NoError(t, json.Unmarshal(testkit.Node(t, "ease.js", input), &want))
	for i, c := range cases {
		if _, slope := c.exact(); slope <= 1000 {
			assert.InDelta(t, want[i], c.value(), 1e-9, c)
		}
	}
}

func TestEaseIsFiniteAndMonotone(t *testing.T) {
	for _, c := range easeCases()[:400] {
		ease, previous := curve.NewEase(c[0], c[1], c[2], c[3]), 0.0
		for i := range 2001 {
			y := ease.At(float64(i) / 2000)
			if !(y >= previous && y <= 1) {
				t.Fatalf("%v falls from %v to %v at step %d", c, previous, y, i)
			}
			previous = y
		}
	}
}

func TestSplitPartsMakeTheWhole(t *testing.T) {
	for _, c := range easeCases()[200:600] {
		whole := curve.Bezier{X1: c[0], X2: c[2], Y0: 3, Y1: 20 * c[1], Y2: -20 * c[3], Y3: 7}
		before, after := whole.Split(c[4])
		require.InDelta(t, whole.At(c[4]*0.3), before.Unfolded().At(0.3), 1e-8)
		require.InDelta(t, whole.At(c[4]+(1-c[4])*0.6), after.Unfolded().At(0.6), 1e-8)
	}
}

func TestCurvesSolvedTogetherAgreeWithExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var bank curve.Bank
	cases, got := make([]easeCase, 300), make([]float64, 300)
	for i := range cases {
		// Each lane starts on a frame of its own, so that frame 0 is at its alpha.
		c := easeCase{random.Float64(), random.Float64(), random.Float64(), random.Float64(), float64(random.IntN(64)) / 64}
		if i%10 == 0 {
			c[0], c[2] = 1.0/3, 2.0/3
		}
		cases[i] = c
		bank.Set(bank.Add(&got[i]), &curve.Bezier{X1: c[0], X2: c[2], Y1: c[1], Y2: c[3], Y3: 1}, -8*c[4], 8-8*c[4])
	}
	idle := -1.0
	bank.Set(bank.Add(&idle), &curve.Bezier{X2: 1, Y3: 1}, -8, 0)
	bank.Evaluate(0)
	assert.Equal(t, -1.0, idle, "a curve does not cover its last frame")
	for i, c := range cases {
		want, _ := c.exact()
		each := make([]float64, 3)
		curve.Bezier{X1: c[0], X2: c[2], Y1: c[1], Y2: c[3], Y3: 1}.AtEach([]float64{-1, c[4], 2}, each)
		require.InDeltaSlice(t, []float64{0, want, 1, want}, append(each, got[i]), 1e-9, c)
	}
}
