package character

// FirstKey returns the time in seconds at which the animation starts to move. Exporters often
// put that on frame 1. A channel with a single key only holds a pose, and does not count.
func (a *Animation) FirstKey() float64 {
	first := a.Length
	for _, c := range a.Channels {
		if len(c.Times) > 1 {
			first = min(first, float64(c.Times[0]))
		}
	}
	if first == a.Length {
		return 0
	}
	return max(first, 0)
}
