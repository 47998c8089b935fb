package gltf

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"

	"cueline/internal/gltf/asset"
	"cueline/internal/pose"
)

// writeNodes gives the file its hierarchy, and each node its rest values.
func (ex *exporter) writeNodes() {
	scene := asset.Scene{Name: ex.doc.Name}
	for _, n := range ex.nodes {
		if n.parent == nil {
			scene.Nodes = append(scene.Nodes, n.index)
		} else {
			parent := &ex.file.Nodes[n.parent.index]
			parent.Children = append(parent.Children, n.index)
		}
		out := &ex.file.Nodes[n.index]
		for _, c := range slices.Concat(n.channels[:], n.weights) {
			if c != nil {
				ex.writeRest(c, out)
			}
		}
	}
	if len(ex.nodes) > 0 {
		ex.file.Scene, ex.file.Scenes = new(asset.Whole), []asset.Scene{scene}
	}
}

func (ex *exporter) writeRest(c *channel, out *asset.Node) {
	switch rest := c.inFile(c.rest.Value); {
	case c.property == location && rest != numbers{}:
		out.Translation = (*[3]float64)(rest[:])
	case c.property == rotation && rest != numbers{0, 0, 0, 1}:
		for i, v := range rest {
			rest[i] = mgl64.Clamp(v, -1, 1)
		}
		out.Rotation = (*[4]float64)(&rest)
	case c.property == scale && rest != numbers{1, 1, 1}:
		out.Scale = (*[3]float64)(rest[:])
	case c.property == fieldOfView:
		ex.file.Cameras[*out.Camera].Perspective.YFov = rest[0]
	case c.property == visibility && (c.keys != nil || rest[0] == 0):
		out.Extensions.Visibility = &asset.Visibility{Visible: new(rest[0] != 0)}
		ex.file.Use(asset.VisibilityExtension)
		ex.notes.add("these nodes are hidden only where "+asset.VisibilityExtension+" is understood", quoted(out.Name))
	case c.property == morphWeight:
		out.Weights = append(out.Weights, rest[0])
	}
}

// sampler is the keys of one of the file's channels.
type sampler struct {
	target asset.Target
	*curve
}

func (ex *exporter) writeAnimation() {
	if len(ex.nodes) == 0 {
		ex.notes.add("the file has no animation, since the sequence has nothing to place")
		return
	}
	animation := asset.Animation{Name: cmp.Or(ex.doc.Name, ex.doc.ID)}
	animation.Extras, _ = json.Marshal(animationExtras{ex.doc.Rate.Nominal()}) // a valid rate is finite
	inputs := map[[sha256.Size]byte]asset.Whole{}
	for _, s := range ex.heldToEnd(ex.samplers()) {
		times := make([]float32, len(s.frames))
		for i, seconds := range s.frames {
			times[i] = float32(seconds)
		}
		bytes, _ := binary.Append(nil, binary.LittleEndian, times) // it fails only for other types
		digest := sha256.Sum256(bytes)
		if _, known := inputs[digest]; !known {
			inputs[digest] = ex.file.AddTimes(times)
		}
		var output asset.Whole
		if s.property == visibility {
			output = ex.file.AddFlags(s.data)
		} else {
			output = ex.file.AddValues(s.data, properties[s.property].width)
		}
		index := asset.Append(&animation.Samplers, asset.Sampler{Input: new(inputs[digest]), Interpolation: s.mode, Output: &output})
		animation.Channels = append(animation.Channels, asset.Channel{Sampler: &index, Target: s.target})
		*s.curve = curve{} // the file has it now
	}
	ex.file.Animations = []asset.Animation{animation}
}

func (ex *exporter) samplers() (all []sampler) {
	for _, n := range ex.nodes {
		for _, c := range n.channels {
			if c != nil && c.keys != nil {
				all = append(all, sampler{ex.targetOf(c), c.keys})
			}
		}
		if keys := interleaved(n.weights); keys != nil {
			all = append(all, sampler{ex.targetOf(n.weights[0]), keys})
		}
	}
	return all
}

func (ex *exporter) targetOf(c *channel) asset.Target {
	target, out := asset.Target{Path: properties[c.property].channel}, &ex.file.Nodes[c.node.index]
	switch c.property {
	case visibility:
		target.Extensions.Pointer.Path = fmt.Sprintf("/nodes/%d/%s", c.node.index, asset.VisiblePointer)
	case fieldOfView:
		target.Extensions.Pointer.Path = fmt.Sprintf("/cameras/%d/perspective/yfov", *out.Camera)
		if len(c.keys.frames) > 1 {
			const cause = "these cameras zoom only where " + asset.PointerExtension + " is understood; elsewhere the first field of view holds"
			ex.notes.add(cause, quoted(out.Name))
		}
	default:
		target.Node = &c.node.index
		return target
	}
	ex.file.Use(asset.PointerExtension)
	return target
}

// interleaved puts a node's weights on the key times of them all, or returns nil if none has keys.
func interleaved(weights []*channel) *curve {
	out := &curve{property: morphWeight, stride: len(weights)}
	for _, c := range weights {
		if c.keys != nil {
			out.mode, out.frames = c.keys.mode, append(out.frames, c.keys.frames...)
		}
	}
	if out.frames == nil {
		return nil
	}
	slices.Sort(out.frames)
	out.frames = slices.Compact(out.frames)
	for _, seconds := range out.frames {
		for _, c := range weights {
			weight := c.rest.Value[0]
			if c.keys != nil {
				weight = c.keys.at(seconds)[0]
			}
			out.data = append(out.data, float32(weight))
		}
	}
	return out
}

// heldToEnd keeps the sequence's length, which glTF knows only as the time of the last key.
// It prefers a node's channel, since many players ignore pointers.
func (ex *exporter) heldToEnd(samplers []sampler) []sampler {
	var latest *curve
	for _, s := range samplers {
		if s.target.Node != nil && (latest == nil || s.lastFrame() > latest.lastFrame()) {
			latest = s.curve
		}
	}
	if latest == nil && samplers != nil {
		latest = samplers[0].curve
	}
	if latest == nil {
		c := ex.nodes[0].channels[location]
		rest := c.inFile(c.rest.Value)
		latest = &curve{property: location, mode: asset.Step, stride: 3, frames: []float64{0}}
		latest.data = []float32{float32(rest[0]), float32(rest[1]), float32(rest[2])}
		samplers = append(samplers, sampler{ex.targetOf(c), latest})
	}
	if end, _ := float32Around(ex.doc.Rate.Seconds(float64(pose.EditLength(ex.doc)))); latest.lastFrame() < end {
		latest.frames = append(latest.frames, end)
		latest.data = append(latest.data, latest.data[len(latest.data)-latest.stride:]...)
	}
	return samplers
}
