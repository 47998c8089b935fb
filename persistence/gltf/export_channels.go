package gltf

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/export/flatten"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
)

// node is a node of the file, with the channels that may move it.
type node struct {
	index  asset.Whole
	parent *node
	// label names it in messages.
	label string
	placement
	// joint means that it is a model's, so that nobody authored its channels.
	joint bool
	// channels go by property. Any may be nil.
	channels [morphWeight]*channel
	weights  []*channel
	// shear is the most degrees by which its axes were out of square when sampled.
	shear fit.MaxError
	budget
}

func (ex *exporter) addNode(name, label string, parent *node) *node {
	n := &node{index: asset.Append((*[]asset.Node)(&ex.file.Nodes), asset.Node{Name: name}), parent: parent, label: label}
	ex.nodes = append(ex.nodes, n)
	return n
}

// group is channels that are sampled together, since one pose gives them all.
type group struct {
	channels []*channel
	coverage flatten.Coverage
	// changes holds the scene frames outside which all the channels hold.
	changes engine.Extent
	poser   *pose.Poser
}

func (ex *exporter) addGroup(coverage flatten.Coverage) *group {
	g := &group{coverage: coverage, changes: engine.EmptyExtent(), poser: ex.scene.Poser()}
	ex.groups = append(ex.groups, g)
	return g
}

// channel is one property of a node, or one of its morph weights.
type channel struct {
	property
	node *node
	// at gives the value on a frame of the edit in glTF's axes, but in centimetres and degrees.
	at      func(frame float64) fit.Value
	changes engine.Extent
	// spin is about the most degrees that its tracks turn in a frame.
	spin float64
	// track is the first that drives it, or nil. A channel with a track is written even if it never changes.
	track *doc.Track
	// anchors lists the frames that must have a key.
	anchors []int
	// rest is the value that the node has where the animation is not played. If it is not set, that is the first frame's.
	rest doc.Optional[fit.Value]

	survey
	// metric is that of its fit, and worst the fit's largest error.
	metric metric.Metric
	worst  fit.MaxError
	// keys is nil if the channel stays at rest. Its frames are seconds.
	keys *curve
}

func (g *group) add(n *node, p property, changes engine.Extent, at func(frame float64) fit.Value) *channel {
	c := &channel{property: p, node: n, at: at, changes: changes}
	if p == morphWeight {
		n.weights = append(n.weights, c)
	} else {
		n.channels[p] = c
	}
	g.channels, g.changes = append(g.channels, c), g.changes.Union(changes)
	return c
}

// fileUnits is how many of glTF's units make one of a channel's.
func (p property) fileUnits() float64 {
	switch p {
	case location:
		return 1.0 / centimetresPerMetre
	case fieldOfView:
		return math.Pi / 180
	default:
		return 1
	}
}

// channelValue returns a sequence's value as a channel has it.
func (m mapping) channelValue(c doc.Channels) fit.Value {
	v := fit.Value(m.toFile(c).Mul(1 / m.fileUnits()))
	if m.property == fieldOfView {
		v[1] = c[0] - possibleView(c[0]) // what is cut off shows the sampler where the angle comes back into range
	}
	return v
}

func (c *channel) inFile(v fit.Value) numbers {
	clear(v[properties[c.property].width:])
	return mgl64.Vec4(v).Mul(c.fileUnits())
}

// name returns the channel as a message has it.
func (c *channel) name() string {
	if c.track != nil {
		return flatten.Name(c.track)
	}
	return "the " + strings.ToLower(properties[c.property].kind.Label) + " of " + c.node.label
}

func (c *channel) refuse(frame float64, cause error) error {
	return &bake.RefusedError{Cause: fmt.Errorf("%s, from frame %s, %w", c.name(), frameText(frame), cause)}
}

// byFrame returns a function that calls work only when the frame changes, so that a group's channels share it.
func byFrame[T any](work func(frame float64) T) func(frame float64) *T {
	last := math.NaN()
	var result T
	return func(frame float64) *T {
		if frame != last {
			last, result = frame, work(frame)
		}
		return &result
	}
}
