package gltf

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/fit"
)

const third = 1.0 / 3

// motion returns the curve in a sequence's values. Of a rotation's rotators it takes those nearest
// to a path, whose values are evenly spaced between two frames.
func (f *converter) motion(from, to int, route ...doc.Channels) fit.Motion {
	return fit.Motion{Metric: &f.metric, MostSamples: 1024, At: func(frame float64) doc.Channels {
		if f.mapping.property == fieldOfView { // rounding would spoil its slopes
			return f.mapping.unrounded(f.curve.at(frame))
		}
		if f.mapping.property != rotation {
			return f.mapping.toSequence(f.curve.at(frame), doc.Channels{})
		}
		place := mgl64.Clamp((frame-float64(from))/float64(to-from), 0, 1) * float64(len(route)-1)
		i := min(int(place), len(route)-2)
		near := mgl64.Vec3(route[i]).Add(mgl64.Vec3(route[i+1]).Sub(mgl64.Vec3(route[i])).Mul(place - float64(i)))
		return rotatorNear(f.mapping.orientation(f.curve.at(frame)), doc.Channels(near))
	}}
}

// approximate adds knots as far as to, which is within one of the curve's segments and more than a frame on.
func (f *converter) approximate(to knot) error {
	from, turns := f.last(), f.mapping.property == rotation
	halves := func(end int) error {
		return cmp.Or(f.reach((f.last().frame+end)/2), f.reach(end), f.reach(to.frame))
	}
	if turns && largestTurn(from.value, to.value) > 179 { // the way round must be plain
		return halves(to.frame)
	}
	for _, piece := range f.motion(from.frame, to.frame, from.value, to.value).Span(from.frame, to.frame, from.value, to.value) {
		// Past a pole the rotators of the straight path may flip, so the rest needs a new one.
		switch flips := turns && largestTurn(f.last().value, piece.Value) > 179; {
		case piece.Frame-f.last().frame == 1 && (flips || turns && !piece.Error.Within()):
			return cmp.Or(f.approximateFrame(false), f.reach(to.frame))
		case flips:
			return halves(piece.Frame)
		}
		if err := f.addPiece(piece, false); err != nil {
			return err
		}
	}
	return nil
}

// approximateFrame adds the knot of the next frame. Cornered says that keys of the curve lie on the way, so that it may jump.
func (f *converter) approximateFrame(cornered bool) error {
	from := f.last()
	to := knot{frame: from.frame + 1, value: f.mapping.toSequence(f.curve.at(float64(from.frame+1)), from.value)}
	direct := f.motion(from.frame, to.frame, from.value, to.value)
	best := fit.Piece{Frame: to.frame, Value: to.value, Straight: true, Shape: fit.Eased(doc.Spec{}, from.value, to.value)}
	best.Error = direct.Measure(from.frame, to.frame, direct.Along(from.frame, to.frame, &best.Shape))
	// A track that fails on frame after frame is noise, and not worth the time to follow.
	const mostFailures = 128
	if best.Error.Within() && !cornered || f.failures >= mostFailures {
		return f.addPiece(best, cornered)
	}
	route := f.swingingRoute(from, to)
	confined := cornered && !f.nearPole(from, to) // there, only free handles can follow
	best = direct.WithinFrame(from.frame, from.value, to.value, confined)
	if route != nil {
		swung := f.motion(from.frame, to.frame, route...).WithinFrame(from.frame, from.value, route[len(route)-1], confined)
		if swung.Error.Ratio < best.Error.Ratio {
			best = swung
		}
	}
	if cornered && !best.Error.Within() {
		if held := f.holdError(from, to); held.Ratio <= best.Error.Ratio {
			f.record(held)
			to.held = true
			return f.add(to)
		}
	}
	return f.addPiece(best, cornered)
}

// nearPole reports whether a rotation starts or ends within 45° of straight up or down.
func (f *converter) nearPole(from, to knot) bool {
	steep := func(k knot) bool { return math.Abs(math.Remainder(k.value[pitch], 180)) > 45 }
	return f.mapping.property == rotation && (steep(from) || steep(to))
}

// swingingRoute returns the continuous rotators of one frame that passes near a pole, where the straight path goes over it.
func (f *converter) swingingRoute(from, to knot) []doc.Channels {
	const steps = 32
	if f.mapping.property != rotation || f.turnsLeast || !f.nearPole(from, to) && totalTurn(from.value, to.value) < 45 {
		return nil
	}
	route := []doc.Channels{from.value}
	for i := range steps {
		route = append(route, f.mapping.toSequence(f.curve.at(float64(from.frame)+float64(i+1)/steps), route[i]))
	}
	if largestTurn(from.value, route[steps]) > 180 {
		return nil
	}
	return route
}

// holdError measures a hold in the frame before it ends.
func (f *converter) holdError(from, to knot) fit.MaxError {
	return f.motion(to.frame-1, to.frame, from.value, to.value).Measure(to.frame-1, to.frame, fit.ByFrame(func(frame float64) doc.Channels {
		if frame < float64(to.frame) {
			return from.value
		}
		return to.value
	}))
}

func (f *converter) record(off fit.MaxError) {
	if !off.Within() {
		f.worst = f.worst.Worse(off)
		f.failures++
	}
}

// addPiece adds the knot that ends a fitted segment. Rounding could take a confined handle out of its bounds.
func (f *converter) addPiece(piece fit.Piece, confined bool) error {
	f.record(piece.Error)
	k := knot{frame: piece.Frame, value: f.mapping.rounded(piece.Value)}
	if piece.Straight {
		return f.add(k)
	}
	var leave, arrive doc.Channels
	for c, b := range piece.Shape {
		leave[c], arrive[c] = b.Y1-b.Y0, b.Y2-b.Y3
	}
	if !confined {
		leave, arrive = f.mapping.rounded(leave), f.mapping.rounded(arrive)
	}
	k.handles = &handles{}
	for c, b := range piece.Shape {
		k.handles.leave[c], k.handles.arrive[c] = doc.Handle{Time: b.X1, Value: leave[c]}, doc.Handle{Time: 1 - b.X2, Value: arrive[c]}
	}
	return f.add(k)
}
