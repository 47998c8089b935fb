package flatten

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
)

// addClips gives each clip the tracks by which a game plays its own copy of the animation.
func (l *planner) addClips() {
	for i := range l.source.Bindings {
		b, playbacks := &l.source.Bindings[i], l.scene.ClipPlaybacks(i)
		layers := pose.Layers(l.source, b)
		file := l.addClipFile(i, layers, playbacks)
		for _, layer := range layers {
			for clip := range layer.Clips {
				l.addClip(i, &layer, clip, playbacks[layer.Clips[clip]], file)
				l.addPlayback(i, layer.Clips[clip], playbacks[layer.Clips[clip]])
			}
		}
	}
}

func (l *planner) addClip(binding int, layer *pose.Layer, index int, playback pose.ClipPlayback, file *ClipFile) {
	b, c := &l.source.Bindings[binding], layer.Clips[index]
	source, animation, out := l.files.Name(c.Source), c.Animation, c.OutSeconds
	if generated := playback.Generated; generated != nil {
		source, animation = file.Name, file.Names[slices.Index(file.Animations, generated)]
		out = doc.Some(out.Or(generated.Length)) // the channels that it kept may end sooner
	} else {
		l.ClipSources[c.Source] = true
	}
	cue := func(member string) Track { return l.clipTrack(b, c, member) }
	l.addReady(cue("Animation").holding(doc.NameValue(animation)))
	playing := engine.Extent{Min: float64(c.StartFrame), Max: float64(c.EndFrame)}
	l.addClipSignal(cue("Time"), doc.TypeFloat, timeLimit, playing, nil, func(frame float64) fit.Value {
		if playback.Played != nil {
			return fit.Value{c.InSeconds + playback.Played(frame)}
		}
		return fit.Value{c.InSeconds + pose.Played(c, l.source.Rate, frame)}
	})
	l.addClipSignal(cue("Weight"), doc.TypeFloat, weightLimit, layer.Counts(index),
		[]int{c.StartFrame, c.EndFrame}, func(frame float64) fit.Value {
			return fit.Value{layer.Weight(index, frame)}
		})

	cues := []Track{cue("Loop").holding(doc.BoolValue(c.Loop))}
	for _, extra := range [...]struct {
		member string
		used   bool
		value  doc.Value
	}{
		{"Source", source != "", doc.StringValue(source)},
		{"In", c.InSeconds != 0, doc.FloatValue(c.InSeconds)},
		{"Out", out.Set, doc.FloatValue(out.Value)},
		{"Layer", c.Layer != 0, doc.FloatValue(float64(c.Layer))},
		{"Mask", c.Layer != 0 && c.MaskNode != "", doc.NameValue(l.scene.Model(binding).NodeName(c.MaskNode))},
		{"InPlace", c.RootMotion != "" || playback.Root != nil, doc.BoolValue(true)},
	} {
		if extra.used {
			cues = append(cues, cue(extra.member).holding(extra.value))
		}
	}
	l.addReady(cues...)
}

func (l *planner) clipTrack(b *doc.Binding, c *doc.Clip, member string) Track {
	return l.newTrack(b, c.ID+" "+member, doc.TrackProperty, "Clip."+c.ID+"."+member)
}

// addPlayback writes what the editor worked out from the model, so that no game has to guess it alike.
func (l *planner) addPlayback(binding int, c *doc.Clip, playback pose.ClipPlayback) {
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
	for _, arc := range playback.Arcs {
		name := model.Nodes[arc.Node].Name
		if node, _ := model.Node(name); node != arc.Node {
			continue // a path cannot name it
		}
		l.addClipSignal(l.clipTrack(b, c, "Arc."+name), doc.TypeVector, arcLimit, arc.Frames(), arc.Edges, func(frame float64) fit.Value {
			return fit.ValueOf(doc.Channels(arc.At(frame).Mul(mgl64.RadToDeg(1))))
		})
	}
}

// A whole pose follows from these numbers, so they have limits of their own: in seconds, as a fraction, and in degrees.
const (
	timeLimit   = 1e-4
	weightLimit = 5e-4
	arcLimit    = 0.02
)

// addClipSignal plans a track from a function of the scene's frames, with keys on the marks.
func (l *planner) addClipSignal(t Track, values doc.ValueType, limit float64,
	changes engine.Extent, marks []int, at func(float64) fit.Value) {
	t.ValueType = values
	l.add(Job{Tracks: []Track{t}, open: func(_ *pose.Poser, tracks []Track) error {
		whole := l.Whole()
		l.describe(&tracks[0], whole, changes, noTracks, func(frame float64) fit.Value { return at(whole.Time(frame).Scene) })
		signal, speed := tracks[0].Signal, 1.0
		for _, span := range signal.Spans {
			speed = max(speed, span.Speed) // a fast shot magnifies what one tick is off by, and nobody can follow it
		}
		signal.Anchors = sortedOnce(whole.marks(marks...))
		signal.Metric.Tighten(limit * speed)
		return nil
	}})
}
