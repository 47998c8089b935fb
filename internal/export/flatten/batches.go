package flatten

import "runtime"

// framesInBatch bounds the memory of the bindings that are posed together.
const framesInBatch = 200_000

// Batches groups the wanted jobs. Those of one batch share a Poser, so that each ancestor is posed
// once at each time, and there are enough batches to share among cores.
func (p *Plan) Batches(wanted func(job int) bool) (batches [][]int) {
	parts := float64(3 * runtime.GOMAXPROCS(0))
	total := 0.0
	for i := range p.Jobs {
		if wanted(i) {
			total += p.Jobs[i].Frames
		}
	}
	var posed []int
	frames := 0.0
	for i := range p.Jobs {
		switch {
		case !wanted(i):
		case p.Jobs[i].Frames == 0:
			batches = append(batches, []int{i})
		default:
			posed, frames = append(posed, i), frames+p.Jobs[i].Frames
			if frames >= min(total/parts, framesInBatch) {
				batches, posed, frames = append(batches, posed), nil, 0
			}
		}
	}
	if posed != nil {
		batches = append(batches, posed)
	}
	return batches
}
