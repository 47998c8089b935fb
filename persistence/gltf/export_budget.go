package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/metric"
)

// budget is what a node's part of the tolerance depends on. An error in a channel moves and turns all below
// its node, and errors add up. So the channels of a chain share the tolerance, each by how far its error carries.
type budget struct {
	// parentScale is the most that its ancestors magnify a distance, and parentUneven an angle.
	parentScale, parentUneven float64
	// reach is the distance to its furthest descendant, in its own space.
	reach       float64
	hasChildren bool
	// above counts the sources of error in it and its ancestors, and below those in its longest chain of descendants.
	above, below sources
}

// sources counts the channels whose errors move a node, and those whose errors turn it.
type sources struct {
	distance, angle float64
	// rounding is the centimetres that float32 takes from the tolerance, far from the origin.
	rounding float64
}

func (s sources) plus(o sources) sources {
	return sources{s.distance + o.distance, s.angle + o.angle, s.rounding + o.rounding}
}

// mostRounding is the fraction of the largest distance that rounding may take.
const mostRounding = 0.9

// effect is how many centimetres and degrees of the world one unit of a channel can make.
type effect struct{ distance, angle float64 }

func (n *node) effectOf(p property) effect {
	size := n.surveyed(scale)
	switch p {
	case location:
		return effect{distance: n.parentScale}
	case rotation:
		return effect{mgl64.DegToRad(n.parentScale * size.largest * n.reach), n.parentUneven}
	}
	e := effect{distance: n.parentScale * n.reach}
	if n.hasChildren && size.uneven > 1.001 { // an uneven scale turns its children's axes
		e.angle = mgl64.RadToDeg(n.parentUneven / max(size.smallest, size.largest/100))
	}
	return e
}

// limits returns the tolerance of a node in the world.
func (ex *exporter) limits(n *node) effect {
	t := ex.tolerance
	limit := effect{t.MaxDistance.Or(metric.DefaultMaxDistance), t.MaxAngle.Or(metric.DefaultMaxAngle)}
	if share := t.Share.Or(metric.DefaultFraction); n.joint && share < metric.DefaultFraction {
		// A joint has no authored range, so a finer relative tolerance lowers the default limits in proportion.
		limit.distance = min(limit.distance, metric.DefaultMaxDistance*share/metric.DefaultFraction)
		limit.angle = min(limit.angle, metric.DefaultMaxAngle*share/metric.DefaultFraction)
	}
	const finest = 1e-3 // float32 could not hold less down a chain
	return effect{max(limit.distance, finest), max(limit.angle, finest)}
}

// own counts the node's channels that change by enough to matter.
func (n *node) own(limit effect) (count sources) {
	const negligible = 1e-3
	for _, p := range transformProperties {
		spread, e := n.surveyed(p).spread, n.effectOf(p)
		if spread*e.distance > negligible*limit.distance {
			count.distance++
		}
		if spread*e.angle > negligible*limit.angle {
			count.angle++
		}
	}
	if c := n.channels[location]; c != nil && (c.spread > 0 || c.track != nil) {
		size := float32(c.largest * c.fileUnits())
		step := float64(math.Nextafter32(size, math.MaxFloat32)-size) / c.fileUnits()
		count.rounding = n.parentScale * step / 2 * math.Sqrt(3)
	}
	return count
}

// divideTolerance works out every node's budget, once all channels have been surveyed.
func (ex *exporter) divideTolerance() {
	order := ex.parentsFirst()
	for _, n := range slices.Backward(order) {
		if p := n.parent; p != nil {
			p.reach, p.hasChildren = max(p.reach, n.surveyed(location).largest+n.surveyed(scale).largest*n.reach), true
		}
	}
	for _, n := range order {
		n.parentScale, n.parentUneven = 1, 1
		if p := n.parent; p != nil {
			size := p.surveyed(scale)
			n.parentScale, n.parentUneven, n.above = p.parentScale*size.largest, min(p.parentUneven*size.uneven, 100), p.above
		}
		n.above = n.above.plus(n.own(ex.limits(n)))
	}
	for _, n := range slices.Backward(order) {
		if p := n.parent; p != nil {
			chain := n.below.plus(n.own(ex.limits(n)))
			p.below = sources{max(p.below.distance, chain.distance), max(p.below.angle, chain.angle), max(p.below.rounding, chain.rounding)}
		}
	}
}

func (ex *exporter) parentsFirst() (order []*node) {
	children := make([][]*node, len(ex.nodes))
	for _, n := range ex.nodes {
		if n.parent == nil {
			order = append(order, n)
		} else {
			children[n.parent.index] = append(children[n.parent.index], n)
		}
	}
	for i := 0; i < len(order); i++ {
		order = append(order, children[order[i].index]...)
	}
	return order
}

// allowance returns how far a node's location, rotation or scale may be off, in its own unit.
func (ex *exporter) allowance(n *node, p property) float64 {
	limit, e := ex.limits(n), n.effectOf(p)
	chain := n.above.plus(n.below)
	byDistance := (limit.distance - min(chain.rounding, mostRounding*limit.distance)) / max(chain.distance, 1) / e.distance
	byAngle := limit.angle / max(chain.angle, 1) / e.angle
	// However small its parent makes it, a node keeps the tolerance in its parent's space too.
	own := [...]float64{location: limit.distance, rotation: limit.angle, scale: math.Inf(1)}[p]
	return min(byDistance, byAngle, own)
}

// metricOf returns the error metric of a channel for a fraction of its allowance.
func (ex *exporter) metricOf(c *channel, fraction float64) metric.Metric {
	const finestShare, finestAngle = 1e-5, 1e-3
	share := max(ex.tolerance.Share.Or(metric.DefaultFraction), finestShare) * fraction
	relative := func(path string, valueType doc.ValueType, limit float64) metric.Metric {
		return metric.New(doc.Tolerance{Share: doc.Some(share), MaxDistance: doc.Some(limit), MaxAngle: doc.Some(limit)}, path, valueType)
	}
	switch c.property {
	case fieldOfView:
		magnified := max(c.node.aspect, 1/c.node.aspect) // the most that the horizontal angle changes with the vertical
		share /= magnified
		return relative(doc.PathFieldOfView, doc.TypeVector, ex.limits(c.node).angle*fraction/magnified)
	case visibility:
		return metric.Absolute("", 1, 1e-6)
	case morphWeight:
		return relative(morphPrefix, doc.TypeFloat, 0)
	default:
	}
	limit := ex.allowance(c.node, c.property) * fraction
	switch {
	case c.property == rotation && !c.node.joint:
		return metric.Absolute(metric.Degrees, 1, min(limit, max(share*c.spread, finestAngle)))
	case c.property == rotation:
		return metric.Absolute(metric.Degrees, 1, limit)
	case c.property == location && c.node.joint:
		return metric.Absolute(metric.Centimetres, 3, limit)
	}
	g := relative(properties[c.property].kind.Path, doc.TypeVector, limit)
	if c.property == scale {
		g.Tighten(limit)
	}
	g.Posed = c.track == nil
	return g
}
