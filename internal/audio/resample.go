package audio

import (
	"math"
	"sync"
)

const (
	// sincCrossings is the zero crossings of the kernel on each side, and sincSteps its table's entries for each.
	sincCrossings, sincSteps = 16, 256
	// topFrequency leaves the filter room to roll off below half of the mix's rate.
	topFrequency = 0.45 * float64(SampleRate)
)

// sincTable holds one side of a sinc in a Blackman window.
var sincTable = sync.OnceValue(func() *[sincCrossings*sincSteps + 2]float64 {
	table := &[sincCrossings*sincSteps + 2]float64{0: 1}
	for i := 1; i < sincCrossings*sincSteps; i++ {
		x := math.Pi * float64(i) / sincSteps
		window := 0.42 + 0.5*math.Cos(x/sincCrossings) + 0.08*math.Cos(2*x/sincCrossings)
		table[i] = window * math.Sin(x) / x
	}
	return table
})

// at returns the sound at a position in the clip's samples.
func (c *Clip) at(position float64) (left, right float64) {
	if !(position >= 0 && position < float64(len(c.samples))) {
		return 0, 0
	}
	if c.rate != int(SampleRate) {
		return c.bandLimited(position)
	}
	i := int(position)
	a := c.samples[i]
	b := c.samples[min(i+1, len(c.samples)-1)]
	fraction := position - float64(i)
	between := func(a, b int16) float64 { return (float64(a) + (float64(b)-float64(a))*fraction) / fullScale }
	return between(a[0], b[0]), between(a[1], b[1])
}

// bandLimited leaves out the frequencies that the mix cannot hold, which would alias to audible ones.
func (c *Clip) bandLimited(position float64) (left, right float64) {
	bandwidth := 1.0
	if c.rate > int(SampleRate) {
		bandwidth = 2 * topFrequency / float64(c.rate)
	}
	table, reach := sincTable(), sincCrossings/bandwidth
	var total float64
	for i := int(math.Ceil(position - reach)); float64(i) <= position+reach; i++ {
		distance := math.Abs(float64(i)-position) * bandwidth * sincSteps
		entry := int(distance)
		weight := table[entry] + (table[entry+1]-table[entry])*(distance-float64(entry))
		total += weight
		if i >= 0 && i < len(c.samples) {
			left += weight * float64(c.samples[i][0])
			right += weight * float64(c.samples[i][1])
		}
	}
	return left / (total * fullScale), right / (total * fullScale)
}
