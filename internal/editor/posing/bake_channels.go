package posing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
)

// unitlessLimit is the error allowed in a scale or a morph weight, for each step of fitting.
const unitlessLimit = 1e-4

// channel is a property that a bake may have to key.
type channel struct {
	kind       *kinds.Track
	name, path string
	// wanted is the value that keeps the pose on a frame, and present the value that it has with no new keys.
	wanted, present func(frame float64) doc.Value
	// limit is the error allowed to each of fitting and reducing.
	limit float64
	// refusal is set if no track can drive the property.
	refusal error
}

// plan lists the properties that may change, and the frames on which they can.
func (b *baker) plan(carried bool) {
	d, moves := b.document(), b.scene().ModelMoves(b.binding)
	if carried {
		moves = moves.Union(b.before.placed.Scene().Moves(b.binding))
	}
	b.first = int(mgl64.Clamp(moves.Min, 0, float64(d.Duration)))
	b.last = int(mgl64.Clamp(math.Ceil(moves.Max), float64(b.first), float64(d.Duration)))
	b.frame = math.NaN()
	model := b.scene().Model(b.binding)
	budget := newBudget(model, b.before.placed.Pose(b.binding, b.scene().Frame(float64(b.first))).Matrix(), d.Export.Tolerance)
	if carried {
		b.planRootMotion(budget)
	}
	for node := range model.Nodes {
		for _, kind := range kinds.Joints {
			b.planJoint(model, kind, node, budget.limit(kind, node))
		}
	}
	for _, target := range model.MorphTargets() {
		weight := model.MorphWeights(target)[0]
		b.channels = append(b.channels, &channel{
			kind: kinds.Morph, name: target, path: kinds.Morph.PathFor(target), limit: 10 * unitlessLimit,
			wanted: func(frame float64) doc.Value {
				b.sample(frame)
				return doc.FloatValue(b.wanted.Weights[weight])
			},
			present: func(frame float64) doc.Value {
				b.sample(frame)
				return doc.FloatValue(b.animated.Weights[weight])
			},
		})
	}
}

func (b *baker) planJoint(model *pose.Model, kind *kinds.Track, node int, limit float64) {
	c := &channel{kind: kind, name: trackName(kind, Label(model, node)), path: JointPath(b.scene(), b.binding, kind, node), limit: limit}
	c.wanted = func(frame float64) doc.Value {
		b.sample(frame)
		return offset(kind, &b.animated.Nodes[node], &b.wanted.Nodes[node])
	}
	c.present = func(frame float64) doc.Value { return b.after.full.Value(b.binding, c.path, b.scene().Frame(frame)) }
	if !keyable(model, node) {
		c.refusal = unkeyable(kind, model.Nodes[node].Name)
		c.present = func(float64) doc.Value { return kind.Default }
	}
	b.channels = append(b.channels, c)
}

func (b *baker) planRootMotion(budget *budget) {
	for i, kind := range [...]*kinds.Track{kinds.Location, kinds.Rotation} {
		value := func(s sampler) func(float64) doc.Value {
			return func(frame float64) doc.Value {
				placed := s.placed.Pose(b.binding, b.scene().Frame(frame))
				location, rotation, _ := placed.Decomposed().Values()
				return [...]doc.Value{location, rotation}[i]
			}
		}
		limit := [...]float64{budget.distance, budget.angleAt(slices.Max(budget.reach))}[i]
		b.channels = append(b.channels,
			&channel{kind: kind, name: kind.Label, path: kind.Path, wanted: value(b.before), present: value(b.after), limit: limit})
	}
}

// budget divides a tolerance in the world among joints, whose errors add up along a chain.
type budget struct {
	// distance and angle are the parts of one step of fitting on one joint.
	distance, angle float64
	// reach is how far below each node the furthest one is, and scale the size of its parent's unit, both in centimetres.
	reach, scale []float64
}

func newBudget(m *pose.Model, root mgl64.Mat4, tolerance doc.Tolerance) *budget {
	var rest pose.ModelPose
	m.Rest(&rest)
	world := m.MatricesUnder(&root, &rest, nil)
	b := &budget{reach: make([]float64, len(m.Nodes)), scale: make([]float64, len(m.Nodes))}
	below, longest := make([]int, len(m.Nodes)), 1
	for node, n := range slices.Backward(m.Nodes) {
		space := root
		if n.Parent != pose.None {
			space = world[n.Parent]
			b.reach[n.Parent] = max(b.reach[n.Parent], b.reach[node]+world[node].Col(3).Sub(space.Col(3)).Len())
			below[n.Parent] = max(below[n.Parent], below[node]+1)
		}
		b.scale[node] = mgl64.ExtractMaxScale(space)
		longest = max(longest, below[node]+1)
	}
	// Errors seldom line up, so a chain's is taken to grow by half its length. Fitting and reducing each get half of a part.
	parts := float64(max(longest, 4))
	b.distance = tolerance.MaxDistance.Or(metric.DefaultMaxDistance) / parts
	b.angle = tolerance.MaxAngle.Or(metric.DefaultMaxAngle) / parts
	return b
}

// angleAt returns the angle that keeps a point so far away within the distance.
func (b *budget) angleAt(reach float64) float64 {
	return min(b.angle, mgl64.RadToDeg(b.distance/max(reach, 1)))
}

func (b *budget) limit(kind *kinds.Track, node int) float64 {
	switch kind {
	case kinds.JointRotation:
		return b.angleAt(b.reach[node])
	case kinds.JointLocation:
		return b.distance / max(b.scale[node], 1e-6)
	default:
		return unitlessLimit
	}
}
