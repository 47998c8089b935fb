package flatten

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
)

// addClips gives each clip the tracks by which a game plays its own copy of the animation.
func (l *lowering) addClips() {
	for i := range l.source.Bindings {
		b := &l.source.Bindings[i]
		for _, layer := range pose.Layers(l.source, b) {
			for clip := range layer.Clips {
				l.addClip(b, &layer, clip)
			}
		}
	}
}

func (l *lowering) addClip(b *doc.Binding, layer *pose.Layer, index int) {
	c := layer.Clips[index]
	cue := func(member string) Track {
		return l.newTrack(b, c.ID+" "+member, doc.TrackProperty, "Clip."+c.ID+"."+member)
	}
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
