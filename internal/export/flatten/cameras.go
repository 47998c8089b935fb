package flatten

import (
	"math"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

// apertureLimit is in f-numbers. A blend that fades the blur out spans so many that a fraction of their range would show.
const apertureLimit = 0.01

var always = engine.Extent{Min: math.Inf(-1), Max: math.Inf(1)}

// cameraKinds are the tracks of the blend camera, in the order of cameraValues. The last two are for depth of field.
var cameraKinds = [...]*kinds.Track{kinds.Location, kinds.Rotation, kinds.FieldOfView, kinds.FocusDistance, kinds.Aperture}

func cameraValues(c pose.Camera) [len(cameraKinds)]fit.Value {
	location, rotation, _ := doc.Pose{Location: vectors.ToDoc(c.Origin), Rotation: euler.FromAxes(c.Axes)}.Values()
	number := func(n float64) fit.Value { return tidy(doc.FloatValue(n)) }
	return [...]fit.Value{tidy(location), tidy(rotation), number(c.FieldOfView), number(c.FocusDistance), number(c.Aperture)}
}

// addBlends bakes all blends between shots to one extra camera, and returns its id, if there are any.
func (l *planner) addBlends() (bindingID string) {
	var blends []pose.CameraBlend
	var spans []fit.Span
	l.blended = map[int]bool{}
	used := cameraKinds[:len(cameraKinds)-2]
	for _, w := range l.windows {
		if b, ok := l.scene.BlendInto(w.shot); ok {
			blends, spans = append(blends, b), append(spans, fit.Span{First: b.Start, Last: b.End, Speed: w.Speed()})
			l.blended[b.From], l.blended[b.To] = true, true
			if l.scene.HasFocus(b.From) || l.scene.HasFocus(b.To) {
				used = cameraKinds[:]
			}
		}
	}
	if blends == nil {
		return ""
	}
	camera := l.newBlendCamera()
	job := Job{Frames: 1 + fit.Frames(spans)}
	for _, kind := range used {
		t := l.newTrack(&camera, kind.Label, kind.Type, kind.Path)
		t.ValueType = kind.ValueType()
		job.Tracks = append(job.Tracks, t)
	}
	job.open = func(poser *pose.Poser, tracks []Track) error {
		sampled := math.NaN()
		var values [len(cameraKinds)]fit.Value
		for k := range tracks {
			t := &tracks[k]
			t.Signal = &fit.Signal{Spans: spans, Metric: metric.New(l.settings.Tolerance, t.Path, t.ValueType), At: func(frame float64) fit.Value {
				if frame != sampled {
					sampled, values = frame, cameraValues(l.blendAt(poser, blends, frame))
				}
				return values[k]
			}}
			t.Signal.Metric.Posed = true
			if t.Path == doc.PathAperture {
				t.Signal.Metric.Tighten(apertureLimit)
			}
		}
		return nil
	}
	l.add(job)
	return camera.ID
}

// blendAt returns the camera of the latest blend to start by a frame. At its end it is still that, even where the next shot starts.
func (l *planner) blendAt(poser *pose.Poser, blends []pose.CameraBlend, frame float64) pose.Camera {
	b := blends[max(sort.Search(len(blends), func(i int) bool { return float64(blends[i].Start) > frame })-1, 0)]
	frame = min(max(frame, float64(b.Start)), math.Nextafter(float64(b.End), 0))
	camera, _ := poser.LiveCamera(l.edit.At(frame))
	return camera
}

// newBlendCamera adds a camera to the export, with ids that the scene does not use.
func (l *planner) newBlendCamera() doc.Binding {
	entity := doc.UniqueID("Camera.Blend", func(id string) bool {
		return slices.ContainsFunc(l.source.Bindings, func(b doc.Binding) bool { return b.EntityID == id || b.ID == "Binding."+id })
	})
	camera := doc.NewBinding("Binding."+entity, doc.BindingCamera, entity)
	l.Document.Bindings = append(l.Document.Bindings, camera)
	return camera
}

// addCameraWeight makes the Camera.Weight track of the blends from and to the gameplay camera, in place of any that the scene has.
func (l *planner) addCameraWeight() {
	in, out, length := l.scene.GameplayBlends()
	if in == 0 && out == 0 {
		return
	}
	for i, t := range l.source.Tracks {
		l.taken[i] = l.taken[i] || t.Path == doc.PathCameraWeight && !t.Muted
	}
	spans := []fit.Span{{Last: in}, {First: length - out, Last: length}}
	if in >= length-out {
		spans = []fit.Span{{Last: length}}
	}
	t := l.newTrack(l.globalBinding(), "Camera Weight", doc.TrackProperty, doc.PathCameraWeight)
	t.ValueType = doc.TypeFloat
	l.addUnshared(Job{Tracks: []Track{t}, open: func(_ *pose.Poser, tracks []Track) error {
		tracks[0].Signal = &fit.Signal{
			Spans: spans, Anchors: sortedOnce([]int{0, in, length - out, length}), Metric: metric.New(l.settings.Tolerance, t.Path, t.ValueType),
			At: func(frame float64) fit.Value { return fit.Value{l.scene.CameraWeight(frame)} },
		}
		return nil
	}})
}

// addFocus bakes the focus of each camera that follows a target, and gives the aperture wherever the editor's choice of it shows.
func (l *planner) addFocus() {
	for i := range l.source.Bindings {
		follows := l.scene.FocusTarget(i) != pose.None
		if follows {
			l.addFollowedFocus(i)
		}
		if kind := kinds.Aperture; (follows || l.blended[i] && l.scene.HasFocus(i)) && !l.driven(i, kind) {
			l.addReady(l.newTrack(&l.source.Bindings[i], kind.Label, kind.Type, kind.Path).holding(kind.Default))
		}
	}
}

func (l *planner) addFollowedFocus(camera int) {
	coverage := l.Of(camera)
	t := l.takeOver(camera, kinds.FocusDistance)
	l.addUnshared(Job{Tracks: []Track{t}, Frames: 1 + fit.Frames(coverage.Spans(always)), open: func(poser *pose.Poser, tracks []Track) error {
		l.describe(&tracks[0], coverage, always, noTracks, func(frame float64) fit.Value {
			return tidy(doc.FloatValue(poser.CameraOf(camera, coverage.Time(frame)).FocusDistance))
		})
		return nil
	}})
}

// addUnshared plans a job that depends on more than its binding, so that a later export never reuses its keys.
func (l *planner) addUnshared(job Job) {
	job.binding = pose.None
	l.Jobs = append(l.Jobs, job)
}
