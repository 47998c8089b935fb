package gltf

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export/flatten"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
)

var transformProperties = [...]property{location, rotation, scale}

// addBindings adds a node for each binding but the Global ones that have nothing to place.
func (ex *exporter) addBindings(ctx context.Context) error {
	parents, err := ex.parentsInFile(ctx)
	if err != nil {
		return err
	}
	holds := make([]bool, len(parents))
	for i, parent := range parents {
		holds[i] = holds[i] || ex.scene.Model(i) != nil
		if parent != pose.None {
			holds[parent] = true
		}
	}
	ex.nodeOf = make([]*node, len(parents))
	for i := range ex.doc.Bindings {
		if b := &ex.doc.Bindings[i]; b.Kind != doc.BindingGlobal || holds[i] || ex.animated(i) {
			if ex.nodeOf[i], err = ex.addBindingNode(b); err != nil {
				return err
			}
		}
	}
	for i, n := range ex.nodeOf {
		if n == nil {
			continue
		}
		if parents[i] != pose.None {
			n.parent = ex.nodeOf[parents[i]]
			n.underCamera = n.parent.camera
		}
		coverage := ex.timeline.Of(i)
		if holds[i] { // what a camera carries shows from other cameras too
			coverage = ex.timeline.Whole()
		}
		g := ex.addGroup(coverage)
		ex.addBindingChannels(g, i, parents[i], holds[i])
		if err := ex.addPlaceholderMesh(g, i); err != nil {
			return err
		}
	}
	return nil
}

func (ex *exporter) addBindingNode(b *doc.Binding) (*node, error) {
	n := ex.addNode(nodeName(b), b.Label(), nil)
	ex.names[nodeName(b)] = true
	if b.Kind == doc.BindingCamera {
		ex.addCamera(n, b.Lens)
	}
	extras, err := json.Marshal(map[string]string{"bindingId": b.ID}, jsontext.AllowInvalidUTF8(true))
	ex.file.Nodes[n.index].Extras = extras
	return n, err
}

// nodeName is the entity's, which an import fills with the node's own name.
func nodeName(b *doc.Binding) string {
	if b.Kind == doc.BindingEntity || b.Kind == doc.BindingCamera {
		return b.EntityID
	}
	return b.Label()
}

// addCamera gives a node its camera, with no field of view yet. With no lens it has the sequence's aspect ratio.
func (ex *exporter) addCamera(n *node, lens *doc.Lens) {
	if lens == nil && ex.doc.AspectRatio > 0 {
		lens = &doc.Lens{AspectRatio: ex.doc.AspectRatio, Near: defaultLens.Near, Far: defaultLens.Far}
	}
	n.camera, n.aspect = true, aspectOf(lens)
	out := &ex.file.Nodes[n.index]
	out.Camera = new(asset.Append(&ex.file.Cameras, asset.Camera{Name: out.Name, Type: "perspective", Perspective: perspective(lens)}))
}

func (ex *exporter) animated(binding int) bool {
	driven := func(p property) bool { return ex.firstTrack(binding, p) != nil }
	return ex.morphs[binding] != nil || slices.ContainsFunc([]property{location, rotation, scale, visibility}, driven)
}

// parentsInFile returns the parent of each binding's node, or None. That is its own parent, unless an Attach replaces
// that, or a rig moves it under a scale: seen from there its pose may have shear, or be undefined.
func (ex *exporter) parentsInFile(ctx context.Context) ([]int, error) {
	parents, scaled := make([]int, len(ex.doc.Bindings)), make([]bool, len(ex.doc.Bindings))
	for _, i := range ex.scene.Order() {
		b, parent := &ex.doc.Bindings[i], ex.scene.Parent(i)
		if b.Parent != "" && parent == pose.None {
			ex.notes.add("these bindings have no parent in the file, since theirs does not exist or is their descendant", quoted(b.ID))
		}
		attached := slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigAttach })
		underScale := parent != pose.None && scaled[parent]
		size := b.RestPose().Scale
		scaled[i] = underScale || attached || ex.firstTrack(i, scale) != nil || size.X == 0 || size.X != size.Y || size.X != size.Z
		parents[i] = parent
		if attached || underScale && ex.scene.Rigged(i) && !ex.shearsInWorld(ctx, i) {
			parents[i] = pose.None
		}
	}
	return parents, ctx.Err()
}

func (ex *exporter) shearsInWorld(ctx context.Context, binding int) bool {
	coverage, poser := ex.timeline.Whole(), ex.scene.Poser()
	for frame := range surveyFrames(ctx, coverage.Spans(ex.scene.Moves(binding))) {
		if flatten.Shear(poser.Pose(binding, coverage.Time(frame)).Axes) > 0 {
			return ex.doc.Bindings[binding].Kind != doc.BindingCamera // a picture has no shear
		}
	}
	return false
}

func (ex *exporter) addBindingChannels(g *group, binding, parent int, holds bool) {
	n := ex.nodeOf[binding]
	if ex.scene.Rigged(binding) || parent == pose.None && ex.doc.Origin != (doc.Origin{}) {
		ex.addPosedChannels(g, binding, parent, holds)
	} else {
		for _, p := range transformProperties {
			ex.addKeyedChannel(g, binding, p)
		}
	}
	if n.camera && ex.scene.Zooms(binding) {
		ex.addZoomChannel(g, binding)
	} else if n.camera {
		ex.addKeyedChannel(g, binding, fieldOfView)
	}
	if n.channels[visibility] == nil && ex.firstTrack(binding, visibility) != nil {
		ex.addKeyedChannel(g, binding, visibility)
	}
}

// addKeyedChannel adds a property that the binding's tracks and rest pose give.
func (ex *exporter) addKeyedChannel(g *group, binding int, p property) {
	b, n, path := &ex.doc.Bindings[binding], ex.nodeOf[binding], properties[p].kind.Path
	driving, rest, m := ex.scene.PropertyTracks(binding, path), kinds.Rest(b, path).Channels(), mapping{p, n.placement}
	if p == visibility {
		rest = doc.Channels{1}
	}
	c := g.add(n, p, ex.scene.Changes(&driving), func(frame float64) fit.Value {
		return m.channelValue(g.poser.Numbers(&driving, rest, g.coverage.Time(frame)))
	})
	ex.setTracks(c, binding)
	if !ex.scene.HasEdit() && p != visibility {
		c.anchors = ex.keyFrames(driving)
	}
	// Many players never animate a lens or a flag, so those always rest on the first frame's value.
	if b.Rest != nil && p <= scale {
		c.rest = doc.Some(m.channelValue(rest))
	}
}

// addZoomChannel adds a field of view that a rig sets.
func (ex *exporter) addZoomChannel(g *group, binding int) {
	n := ex.nodeOf[binding]
	c := g.add(n, fieldOfView, ex.scene.Moves(binding), func(frame float64) fit.Value {
		degrees := g.poser.Pose(binding, g.coverage.Time(frame)).Keyed.FieldOfView
		return rounded(mapping{fieldOfView, n.placement}.channelValue(doc.Channels{degrees}))
	})
	ex.setTracks(c, binding)
}

// addPosedChannels adds the transform of a binding that rigs, root motion or the origin move, and what hides it.
func (ex *exporter) addPosedChannels(g *group, binding, parent int, holds bool) {
	n := ex.nodeOf[binding]
	local := byFrame(func(frame float64) (values [morphWeight]fit.Value) {
		at := g.coverage.Time(frame)
		found := g.poser.Pose(binding, at)
		if parent != pose.None {
			found = found.Within(new(g.poser.Pose(parent, at)))
		}
		if holds || !n.camera {
			n.shear.Include(metric.Error{Amount: flatten.Shear(found.Axes)}, frame)
		}
		place, facing, size := found.Decomposed().Values()
		for p, value := range [...]doc.Value{place, facing, size} {
			values[p] = rounded(mapping{property(p), n.placement}.channelValue(value.Channels()))
		}
		if found.Visible {
			values[visibility][0] = 1
		}
		return values
	})
	wanted := transformProperties[:]
	if parent == pose.None { // it has no parent in the file to be hidden by
		wanted = []property{location, rotation, scale, visibility}
	}
	for _, p := range wanted {
		c := g.add(n, p, ex.scene.Moves(binding), func(frame float64) fit.Value { return local(frame)[p] })
		ex.setTracks(c, binding)
	}
}

// rounded drops the last digits of a computed value, which would look like motion.
func rounded(v fit.Value) fit.Value {
	const shift = 1 << 18 // adding it leaves 34 bits after the point
	for i := range v {
		v[i] = float64(v[i]+shift) - shift
	}
	return v
}

// still adds a channel that never changes.
func (g *group) still(n *node, p property, value doc.Channels) {
	v := mapping{p, n.placement}.channelValue(value)
	g.add(n, p, engine.EmptyExtent(), func(float64) fit.Value { return v })
}
