package fit

import (
	"math"

	"cueline/doc"
	"cueline/engine/curve"
)

// End is where a segment starts or stops. Slope is the change for each frame.
type End struct {
	Frame        int
	Value, Slope doc.Channels
}

// HandleRange bounds the length of a handle, as a fraction of its segment.
type HandleRange struct{ Least, Most float64 }

var (
	// Editable handles are long enough to grab, and do not cross.
	Editable = HandleRange{0.15, 0.5}
	// Any handles can follow a hard ease, or a corner between two frames.
	Any = HandleRange{0.001, 1}
)

const (
	third = 1.0 / 3
	// probes is how many points inside a segment steer its handles.
	probes = 11
)

// Between returns the segment with those ends that is nearest the motion. The
// slopes are given, so that neighbours meet smoothly; it chooses the handles' lengths.
func (m Motion) Between(from, to End, bounds HandleRange) (s Shape) {
	length := float64(to.Frame - from.Frame)
	var wanted [probes]doc.Channels
	for j := range wanted {
		wanted[j] = m.At(float64(from.Frame) + length*probePlaces[j])
	}
	for c := range m.Metric.Channels {
		f := channelFit{y0: from.Value[c], rise: to.Value[c] - from.Value[c], out: from.Slope[c] * length, in: to.Slope[c] * length}
		for j := range wanted {
			f.wanted[j] = wanted[j][c] - f.y0
		}
		a, b := f.lengths(bounds, m.Metric.Limit(c))
		s[c] = curve.Bezier{X1: a, X2: 1 - b, Y0: f.y0, Y1: f.y0 + f.out*a, Y2: to.Value[c] - f.in*b, Y3: to.Value[c]}
	}
	return s
}

var probePlaces = func() (places [probes]float64) {
	for j := range places {
		places[j] = float64(j+1) / (probes + 1)
	}
	return places
}()

// channelFit is one channel of a segment. Its slopes are for the whole segment, and values count from y0.
type channelFit struct {
	y0, rise, out, in float64
	wanted            [probes]float64
}

// trial is how well two lengths do, with the normal equations of a step towards better ones.
type trial struct {
	a, b, worst, squares float64
	aa, ab, bb, ar, br   float64
}

// lengths runs Levenberg-Marquardt from thirds, and stops once the fit is well within the limit.
func (f *channelFit) lengths(bounds HandleRange, limit float64) (a, b float64) {
	best, damping := f.try(third, third), 1e-4
	for tries := 0; tries < 16 && best.worst > limit/3 && damping < 100; tries++ {
		aa, bb := best.aa*(1+damping), best.bb*(1+damping)
		det := aa*bb - best.ab*best.ab
		if !(det > 0 && det <= math.MaxFloat64) {
			break
		}
		stepA, stepB := (best.br*best.ab-best.ar*bb)/det, (best.ar*best.ab-best.br*aa)/det
		// With one handle at its bound, the other goes on alone.
		if best.a == bounds.clamp(best.a+stepA) {
			stepB = -best.br / bb
		} else if best.b == bounds.clamp(best.b+stepB) {
			stepA = -best.ar / aa
		}
		const longestStep = 0.25
		scale := min(1, longestStep/max(math.Abs(stepA), math.Abs(stepB)))
		next := f.try(bounds.clamp(best.a+scale*stepA), bounds.clamp(best.b+scale*stepB))
		switch {
		case !(next.squares <= best.squares):
			damping *= 30
		case next.squares > 0.95*best.squares:
			return next.a, next.b
		default:
			best, damping = next, damping/10
		}
	}
	return best.a, best.b
}

func (r HandleRange) clamp(length float64) float64 { return min(max(length, r.Least), r.Most) }

func (f *channelFit) try(a, b float64) trial {
	result := trial{a: a, b: b}
	parameter := curve.Bezier{X1: a, X2: 1 - b, Y1: third, Y2: 2 * third, Y3: 1}
	y1, y2 := f.out*a, f.rise-f.in*b
	var ts [probes]float64
	parameter.AtEach(probePlaces[:], ts[:])
	for j, want := range f.wanted {
		t := ts[j]
		u := 1 - t
		w1, w2 := 3*t*u*u, 3*t*t*u
		off := w1*y1 + w2*y2 + t*t*t*f.rise - want
		slope := (u*u*y1 + 2*t*u*(y2-y1) + t*t*(f.rise-y2)) / max(u*u*a+2*t*u*(1-b-a)+t*t*b, 1e-9)
		byA, byB := w1*(f.out-slope), w2*(slope-f.in)
		result.worst, result.squares = max(result.worst, math.Abs(off)), result.squares+off*off
		result.aa, result.ab, result.bb = result.aa+byA*byA, result.ab+byA*byB, result.bb+byB*byB
		result.ar, result.br = result.ar+byA*off, result.br+byB*off
	}
	return result
}

// Piece is one segment of a span, which ends on a frame with a value.
type Piece struct {
	Frame int
	Value doc.Channels
	// Straight means that a line will do, and needs no tangents.
	Straight bool
	Shape    Shape
	Error    MaxError
}

// Span returns few pieces that follow the motion from one value to another. A piece
// is beyond the tolerance only if it is one frame long, and is then the nearest that was found.
func (m Motion) Span(from, to int, first, last doc.Channels) (pieces []Piece) {
	start := End{Frame: from, Value: first}
	for start.Frame < to {
		_, start.Slope = m.sideSlopes(start.Frame)
		piece := func(n int) Piece {
			end := End{Frame: start.Frame + n, Value: last}
			if end.Frame < to {
				end.Value = m.At(float64(end.Frame))
			}
			return m.piece(start, end)
		}
		best := piece(to - start.Frame)
		fits := func(n int) bool {
			p := piece(n)
			if p.Error.Within() {
				best = p
			}
			return p.Error.Within()
		}
		// A corner just before the end is the usual trouble.
		if rest := to - start.Frame - 1; rest > 0 && !best.Error.Within() && !fits(rest) && Furthest(rest, fits) == 1 {
			best = piece(1)
		}
		pieces, start = append(pieces, best), End{Frame: best.Frame, Value: best.Value}
	}
	return pieces
}

func (m Motion) piece(from, to End) Piece {
	giveUp := 1.0
	if to.Frame-from.Frame == 1 {
		giveUp = math.Inf(1)
	}
	line := Piece{Frame: to.Frame, Value: to.Value, Straight: true, Shape: Eased(doc.Spec{}, from.Value, to.Value)}
	line.Error = m.measure(from.Frame, to.Frame, m.Along(from.Frame, to.Frame, &line.Shape), giveUp)
	if line.Error.Within() {
		return line
	}
	to.Slope, _ = m.sideSlopes(to.Frame)
	bent := Piece{Frame: to.Frame, Value: to.Value, Shape: m.Between(from, to, Any)}
	bent.Error = m.measure(from.Frame, to.Frame, m.Along(from.Frame, to.Frame, &bent.Shape), giveUp)
	if bent.Error.Ratio < line.Error.Ratio {
		return bent
	}
	return line
}

// sideSlopes is Slopes, with one slope for both sides where the motion has no corner.
func (m Motion) sideSlopes(frame int) (before, after doc.Channels) {
	before, after = m.Slopes(frame)
	for c := range m.Metric.Channels {
		if math.Abs(after[c]-before[c]) <= m.Metric.Limit(c)/16+(math.Abs(after[c])+math.Abs(before[c]))/1000 {
			before[c] = (before[c] + after[c]) / 2
			after[c] = before[c]
		}
	}
	return before, after
}
