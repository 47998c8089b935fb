package flatten

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
)

var transformKinds = [...]*kinds.Track{kinds.Location, kinds.Rotation, kinds.Scale}

// posed is a binding whose tracks come from its poses.
type posed struct {
	binding int
	// within is the binding in whose space they are wanted, or None for the world.
	within    int
	transform [len(transformKinds)]Track
	// visibility has no Track where the binding's own is enough.
	visibility Track
}

// addPoses replaces the transform of each binding that its own tracks do not place.
func (l *planner) addPoses() {
	var all []posed
	hides := make([]bool, len(l.source.Bindings))
	for _, i := range l.scene.Order() {
		b, parent := &l.source.Bindings[i], l.scene.Parent(i)
		p := posed{binding: i, within: pose.None}
		inherits := l.world() && parent != pose.None && hides[parent] || slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool {
			target := l.scene.Find(r.TargetBindingID)
			return r.Kind == doc.RigAttach && target != pose.None && hides[target]
		})
		hides[i] = inherits || l.driven(i, kinds.Visibility)
		if b.Kind == doc.BindingGlobal && !slices.ContainsFunc(transformKinds[:], func(k *kinds.Track) bool { return l.driven(i, k) }) {
			continue
		}
		if !l.world() {
			p.within = parent
		}
		carried := l.scene.Rigged(i) || p.within == pose.None && (parent != pose.None || l.source.Origin != doc.Origin{})
		if l.world() && (carried || b.Rest != nil || l.blended[i]) || l.variesRest(b) {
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
		all = append(all, p)
		l.addPosed(p)
		if l.scene.Zooms(i) {
			l.addZoom(i)
		}
	}
	l.dropOverruled(all)
}

// variesRest reports whether a variant may have changed a rest pose, so that the game's own will not do even in local space.
func (l *planner) variesRest(b *doc.Binding) bool {
	v := l.files.Variant
	return v != nil && b.Rest != nil && (v.Mirrored || v.Cast[b.ID] != "" || len(b.Overrides) > 0)
}

func (l *planner) driven(binding int, kind *kinds.Track) bool {
	return l.scene.PropertyTracks(binding, kind.Path) != noTracks
}

// addRest gives a track to each part of a rest pose that has none.
func (l *planner) addRest(binding int, carried bool) {
	b := &l.source.Bindings[binding]
	for _, kind := range [...]*kinds.Track{kinds.Location, kinds.Rotation, kinds.Scale, kinds.FieldOfView} {
		rest := kinds.Rest(b, kind.Path)
		wanted := !carried && (kind != kinds.Scale || rest != kind.Default)
		if kind == kinds.FieldOfView {
			wanted = b.Kind == doc.BindingCamera && !l.scene.Zooms(binding)
		}
		if wanted && !l.driven(binding, kind) {
			l.addReady(l.newTrack(b, kind.Label, kind.Type, kind.Path).holding(rest))
		}
	}
}

// takeOver returns the empty track for one property of a posed binding.
func (l *planner) takeOver(binding int, kind *kinds.Track) Track {
	var t Track
	if l.driven(binding, kind) {
		t = l.replace(l.scene.PropertyTracks(binding, kind.Path))
	} else {
		t = l.newTrack(&l.source.Bindings[binding], kind.Label, kind.Type, kind.Path)
		t.Implied = kind == kinds.Scale
	}
	t.ValueType = kind.ValueType()
	return t
}

// dropOverruled leaves out what else would move a posed binding in the game: second tracks
// of one property, which the stage ignores, and muted channels, which have nothing left to join.
func (l *planner) dropOverruled(all []posed) {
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

func (l *planner) addPosed(p posed) {
	coverage, moves := l.coverageOf(p.binding), l.scene.Moves(p.binding)
	if p.within != pose.None {
		moves = moves.Union(l.scene.Moves(p.within))
	}
	job := Job{Tracks: slices.Clone(p.transform[:]), Frames: 1 + fit.Frames(coverage.Spans(moves)), liveOnly: coverage.camera != pose.None}
	if p.visibility.Track != nil {
		job.Tracks = append(job.Tracks, p.visibility)
	}
	job.open = func(poser *pose.Poser, tracks []Track) (err error) {
		sampler := &poseSampler{poser: poser, posed: p, coverage: coverage, frame: math.NaN()}
		for k, kind := range transformKinds {
			l.describe(&tracks[k], coverage, moves, l.scene.PropertyTracks(p.binding, kind.Path), func(frame float64) fit.Value {
				return sampler.at(frame)[k]
			})
			tracks[k].Signal.Metric.Posed = true
		}
		if l.source.Bindings[p.binding].Kind != doc.BindingCamera { // a picture has no shear
			sampler.shear = new(fit.MaxError)
			tracks[len(transformKinds)-1].Shear = sampler.shear
		}
		if p.visibility.Track != nil {
			tracks[len(transformKinds)].Steps, err = l.Visibility(poser, p.binding)
		}
		return err
	}
	l.add(job)
}

// poseSampler gives a binding's location, rotation and scale, which share each pose.
type poseSampler struct {
	posed
	poser    *pose.Poser
	coverage Coverage
	shear    *fit.MaxError
	frame    float64
	values   [len(transformKinds)]fit.Value
}

func (s *poseSampler) at(frame float64) *[len(transformKinds)]fit.Value {
	if frame == s.frame {
		return &s.values
	}
	at := s.coverage.Time(frame)
	found := s.poser.Pose(s.binding, at)
	if s.within != pose.None {
		found = found.Within(new(s.poser.Pose(s.within, at)))
	}
	location, rotation, scale := found.Decomposed().Values()
	s.frame, s.values = frame, [...]fit.Value{tidy(location), tidy(rotation), tidy(scale)}
	if s.shear != nil {
		s.shear.Include(metric.Error{Amount: Shear(found.Axes)}, frame)
	}
	return &s.values
}

// tidy rounds away the last digits of a computed value, which differ between processors and would look like motion.
func tidy(value doc.Value) fit.Value {
	v := fit.ValueOf(value.Channels())
	for c, number := range v {
		if math.Abs(number) < 1e6 {
			v[c] = math.Round(number*1e9)/1e9 + 0 // + 0 turns -0 into 0
		}
	}
	return v
}

// Shear returns the degrees by which the axes are furthest from square, or 0 where rounding could explain it.
func Shear(axes mgl64.Mat3) float64 {
	const rounding = 1e-4
	squared := 0.0
	for i := range 3 {
		a, b := axes.Col(i), axes.Col((i+1)%3)
		if sine2 := a.Dot(b) * a.Dot(b) / (a.Dot(a) * b.Dot(b)); sine2 > squared { // not so for an axis of no length
			squared = sine2
		}
	}
	if squared <= rounding*rounding {
		return 0
	}
	return mgl64.RadToDeg(math.Asin(min(math.Sqrt(squared), 1)))
}
