package flatten

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/model/kinds"
)

var transformKinds = [...]*kinds.Track{kinds.Location, kinds.Rotation, kinds.Scale}

// framesABatch bounds the memory of the bindings that are posed together.
const framesABatch = 200_000

// posed is a binding whose tracks come from its poses.
type posed struct {
	binding int
	// within is the binding in whose space they are wanted, or None for the world.
	within    int
	transform [len(transformKinds)]Track
	// visibility has no Track where the binding's own says all.
	visibility Track
}

// addPoses replaces the transform of each binding that its own tracks do not place.
func (l *lowering) addPoses() {
	var all []posed
	hides, total := make([]bool, len(l.source.Bindings)), 0
	for _, i := range l.scene.Order() {
		b, parent := &l.source.Bindings[i], l.scene.Parent(i)
		p := posed{binding: i, within: pose.None}
		inherits := l.world && parent != pose.None && hides[parent] || slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool {
			target := l.scene.Find(r.TargetBindingID)
			return r.Kind == doc.RigAttach && target != pose.None && hides[target]
		})
		hides[i] = inherits || l.driven(i, kinds.Visibility)
		if b.Kind == doc.BindingGlobal && !slices.ContainsFunc(transformKinds[:], func(k *kinds.Track) bool { return l.driven(i, k) }) {
			continue
		}
		if !l.world {
			p.within = parent
		}
		carried := l.scene.Rigged(i) || p.within == pose.None && (parent != pose.None || l.source.Origin != doc.Origin{})
		if l.world && (carried || b.Rest != nil) {
			l.addRest(i, carried)
		}
		if !carried {
			continue
		}
		for k, kind := range transformKinds {
			p.transform[k] = l.takeOver(i, kind)
		}
		if inherits {
			p.visibility = l.takeOver(i, kinds.Visibility)
		}
		all, total = append(all, p), total+l.framesOf(i)
	}
	l.dropOverruled(all)
	// A batch poses each ancestor once a frame, and there are enough batches to share among cores.
	for first, frames, i := 0, 0, 0; i < len(all); i++ {
		if frames += l.framesOf(all[i].binding); frames >= min(total/16, framesABatch) || i == len(all)-1 {
			batch := all[first : i+1]
			l.add(func(ctx context.Context) ([]Track, error) { return l.poseBatch(ctx, batch) })
			first, frames = i+1, 0
		}
	}
}

func (l *lowering) framesOf(binding int) int {
	return 1 + framesIn(l.clock.showing(l.scene.Moves(binding)))
}

func (l *lowering) driven(binding int, kind *kinds.Track) bool { return driven(l.scene, binding, kind) }

func driven(scene *pose.Scene, binding int, kind *kinds.Track) bool {
	return scene.Drivers(binding, kind.Path) != pose.Drivers{Whole: pose.None, Channels: noChannels}
}

// addRest gives a track to each part of a rest pose that has none.
func (l *lowering) addRest(binding int, carried bool) {
	b := &l.source.Bindings[binding]
	for _, kind := range [...]*kinds.Track{kinds.Location, kinds.Rotation, kinds.Scale, kinds.FieldOfView} {
		rest := kinds.Rest(b, kind.Path)
		wanted := !carried && (kind != kinds.Scale || rest != kind.Default)
		if kind == kinds.FieldOfView {
			wanted = b.Kind == doc.BindingCamera
		}
		if wanted && !l.driven(binding, kind) {
			l.addReady(l.newTrack(b, kind.Label, kind.Type, kind.Path).holding(rest))
		}
	}
}

// takeOver returns the empty track that will say one property of a posed binding.
func (l *lowering) takeOver(binding int, kind *kinds.Track) Track {
	if l.driven(binding, kind) {
		return l.replace(l.scene.Drivers(binding, kind.Path))
	}
	return l.newTrack(&l.source.Bindings[binding], kind.Label, kind.Type, kind.Path)
}

// dropOverruled leaves out what else would move a posed binding in the game: second tracks
// of one property, which the stage ignores, and muted channels, which have nothing left to join.
func (l *lowering) dropOverruled(all []posed) {
	isPosed := make([]bool, len(l.source.Bindings))
	for _, p := range all {
		isPosed[p.binding] = true
	}
	for i, t := range l.source.Tracks {
		if kinds.Of(t).Has(kinds.Places) && isPosed[l.scene.Find(t.BindingID)] && (!t.Muted || t.Channel != "") {
			l.taken[i] = true
		}
	}
}

func (l *lowering) poseBatch(ctx context.Context, batch []posed) (tracks []Track, err error) {
	poser := l.scene.Poser()
	var recordings []*recording
	for _, p := range batch {
		three, err := l.recordPose(poser, p)
		if err != nil {
			return nil, err
		}
		recordings = append(recordings, three...)
	}
	if err := sample(ctx, recordings); err != nil {
		return nil, err
	}
	for _, r := range recordings {
		t, err := l.finish(r)
		if err != nil {
			return nil, err
		}
		if t.Path != doc.PathScale || r.authored != nil || t.Motion.Shear > 0 || !unscaled(t) {
			tracks = append(tracks, t)
		}
	}
	for _, p := range batch {
		if p.visibility.Track == nil {
			continue
		}
		authored := l.tracksOf(l.scene.Drivers(p.binding, doc.PathVisibility))
		t, err := l.steps(p.visibility, l.scene.Moves(p.binding), authored, func(at pose.Time) doc.Value { return doc.BoolValue(poser.Pose(p.binding, at).Visible) })
		if err != nil {
			return nil, err
		}
		tracks = append(tracks, t)
	}
	return tracks, nil
}

// recordPose returns the recordings of a binding's location, rotation and scale, which share each pose.
func (l *lowering) recordPose(poser *pose.Poser, p posed) (recordings []*recording, err error) {
	var values [len(transformKinds)]doc.Value
	posedFrame := math.NaN()
	look := func(frame float64) {
		if frame == posedFrame {
			return
		}
		at := l.clock.time(frame)
		found := poser.Pose(p.binding, at)
		if p.within != pose.None {
			found = found.Within(new(poser.Pose(p.within, at)))
		}
		posedFrame = frame
		values[0], values[1], values[2] = found.Decomposed().Values()
		if m, lean := recordings[2].Motion, shear(found.Axes); lean > m.Shear {
			m.Shear, m.ShearFrame = lean, frame
		}
	}
	for k, kind := range transformKinds {
		r, err := l.record(p.transform[k], kind.Default, l.scene.Moves(p.binding))
		if err != nil {
			return nil, err
		}
		r.authored, r.Motion.Posed = l.tracksOf(l.scene.Drivers(p.binding, kind.Path)), kind == kinds.Rotation
		r.Motion.At = func(frame float64) doc.Channels {
			look(frame)
			return values[k].Channels()
		}
		recordings = append(recordings, r)
	}
	return recordings, nil
}

// shear returns the degrees by which the axes are furthest from square, or 0 where rounding could explain it.
func shear(axes mgl64.Mat3) float64 {
	const rounding = 1e-4
	x, y, z := axes.Col(0).Normalize(), axes.Col(1).Normalize(), axes.Col(2).Normalize()
	if sine := max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))); sine > rounding {
		return mgl64.RadToDeg(math.Asin(min(sine, 1)))
	}
	return 0
}

// unscaled reports whether a scale stays at one, but for the rounding of a model's own numbers.
func unscaled(t Track) bool {
	strays := func(v doc.Channels) bool { return max(math.Abs(v[0]-1), math.Abs(v[1]-1), math.Abs(v[2]-1)) > 1e-4 }
	return !slices.ContainsFunc(t.Keys.Slice(), func(k doc.Keyframe) bool { return strays(k.Value.Channels()) }) &&
		!slices.ContainsFunc(t.Motion.Spans, func(s Span) bool { return slices.ContainsFunc(s.Values, strays) })
}
