package flatten

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
)

// addClips gives each clip the tracks by which a game plays its own copy of the animation.
func (l *lowering) addClips() {
	for i := range l.source.Bindings {
		b, playbacks := &l.source.Bindings[i], l.scene.ClipPlaybacks(i)
		for _, layer := range pose.Layers(l.source, b) {
			for clip := range layer.Clips {
				l.addClip(b, &layer, clip)
				l.addPlayback(i, layer.Clips[clip], playbacks[layer.Clips[clip]])
			}
		}
	}
}

func (l *lowering) addClip(b *doc.Binding, layer *pose.Layer, index int) {
	c := layer.Clips[index]
	cue := func(member string) Track { return l.clipTrack(b, c, member) }
	number := func(member string, changes engine.Extent, marks []int, at func(frame float64) float64) {
		l.addMotion(cue(member), doc.FloatValue(0), changes, func(r *recording) {
			r.marks, r.Motion.At = marks, func(frame float64) doc.Channels { return doc.Channels{at(l.clock.time(frame).Scene)} }
		})
	}
	l.addReady(cue("Animation").holding(doc.NameValue(c.Animation)))
	number("Time", engine.Extent{Min: float64(c.StartFrame), Max: float64(c.EndFrame)}, nil, func(frame float64) float64 {
		return c.InSeconds + pose.Played(c, l.source.Rate, frame)
	})
	number("Weight", layer.Counts(index), []int{c.StartFrame, c.EndFrame}, func(frame float64) float64 { return layer.Weight(index, frame) })

	cues := []Track{cue("Loop").holding(doc.BoolValue(c.Loop))}
	for _, extra := range [...]struct {
		member string
		used   bool
		value  doc.Value
	}{
		{"Source", c.Source != "", doc.StringValue(c.Source)},
		{"In", c.InSeconds != 0, doc.FloatValue(c.InSeconds)},
		{"Out", c.OutSeconds.Set, doc.FloatValue(c.OutSeconds.Value)},
		{"Layer", c.Layer != 0, doc.FloatValue(float64(c.Layer))},
		{"Mask", c.Layer != 0 && c.MaskNode != "", doc.NameValue(c.MaskNode)},
		{"InPlace", c.RootMotion != "", doc.BoolValue(true)},
	} {
		if extra.used {
			cues = append(cues, cue(extra.member).holding(extra.value))
		}
	}
	l.addReady(cues...)
}

func (l *lowering) clipTrack(b *doc.Binding, c *doc.Clip, member string) Track {
	return l.newTrack(b, c.ID+" "+member, doc.TrackProperty, "Clip."+c.ID+"."+member)
}

// addPlayback writes what the editor worked out from the model, so that no game has to guess it alike.
func (l *lowering) addPlayback(binding int, c *doc.Clip, playback pose.ClipPlayback) {
	b, model := &l.source.Bindings[binding], l.scene.Model(binding)
	constant := func(member string, value doc.Value) { l.addReady(l.clipTrack(b, c, member).holding(value)) }
	unlessZero := func(member string, value doc.Value) {
		if value != doc.ZeroValue(value.Type()) {
			constant(member, value)
		}
	}
	if root := playback.Root; root != nil {
		constant("RootNode", doc.NameValue(model.Nodes[root.Node()].Name))
		if root.FromHips() {
			constant("RootVelocity", doc.VectorValue(root.Rate.Offset.Elem()))
			unlessZero("RootOffset", doc.VectorValue(root.Start.Offset.Elem()))
			unlessZero("RootYawRate", doc.FloatValue(mgl64.RadToDeg(root.Rate.Yaw)))
			unlessZero("RootYaw", doc.FloatValue(mgl64.RadToDeg(root.Start.Yaw)))
		}
	}
	if p := playback.Proportions; p != nil {
		constant("TranslationScale", doc.FloatValue(p.Scale))
		if p.Hips != pose.None {
			constant("Hips", doc.NameValue(model.Nodes[p.Hips].Name))
		}
	}
	for _, arc := range playback.Arcs {
		name := model.Nodes[arc.Node].Name
		if node, _ := model.Node(name); node != arc.Node {
			continue // a path cannot name it
		}
		l.addMotion(l.clipTrack(b, c, "Arc."+name), doc.VectorValue(0, 0, 0), arc.Frames(), func(r *recording) {
			r.marks = arc.Edges
			r.Motion.At = func(frame float64) doc.Channels {
				return doc.Channels(arc.At(l.clock.time(frame).Scene).Mul(mgl64.RadToDeg(1)))
			}
		})
	}
}
