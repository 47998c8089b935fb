package posing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

// Baked is the result of baking a clip or joint rigs.
type Baked struct {
	Document     *doc.Document
	Tracks, Keys int
	// Notes say where the keys could not hold the tolerance.
	Notes []string
}

// BakeClip replaces a clip by keys that give the same pose within the sequence's tolerance. The keys include
// those that the joints had. Root motion becomes keys of the binding, and its other clips then play in place.
func BakeClip(ctx context.Context, d *doc.Document, models pose.Models, binding int, clipID string) (*Baked, error) {
	out, err := edit.DeleteClip(d, binding, clipID)
	if err != nil {
		return nil, err
	}
	carried := slices.ContainsFunc(d.Bindings[binding].Clips, func(c doc.Clip) bool {
		return c.RootMotion == doc.RootCarry && c.Layer == 0
	})
	if carried {
		out = withBinding(out, binding, playInPlace)
	}
	b := &baker{binding: binding, before: unrigged(d, models, binding), after: unrigged(out, models, binding)}
	if err := b.check(clipID); err != nil {
		return nil, err
	}
	return b.bake(ctx, out, models, carried)
}

// bake returns the document that the baker's second sampler poses, with the keys that make it pose as the first does.
func (b *baker) bake(ctx context.Context, out *doc.Document, models pose.Models, carried bool) (*Baked, error) {
	if !out.Rate.Valid() {
		return nil, errors.New("give this sequence a frame rate first")
	}
	b.plan(carried)
	tracks, err := b.fit(ctx)
	if err != nil {
		return nil, err
	}
	result := &Baked{Tracks: len(tracks)}
	if result.Document, err = replaceTracks(out, tracks); err != nil {
		return nil, err
	}
	for _, t := range tracks {
		result.Keys += t.Keys.Len()
	}
	result.Notes, err = b.verify(ctx, unrigged(result.Document, models, b.binding))
	return result, err
}

func withBinding(d *doc.Document, binding int, change func(b *doc.Binding)) *doc.Document {
	d = d.Clone()
	d.Bindings = slices.Clone(d.Bindings)
	change(&d.Bindings[binding])
	return d
}

func playInPlace(b *doc.Binding) {
	b.Clips = slices.Clone(b.Clips)
	for i := range b.Clips {
		if b.Clips[i].RootMotion == doc.RootCarry {
			b.Clips[i].RootMotion = doc.RootInPlace
		}
	}
}

// sampler poses one binding before its rigs.
type sampler struct {
	// full has the binding's rigs, since a clip's timing may follow its travel. placed has none, and no parent.
	full, placed *pose.Poser
	// solves includes the joint rigs after all, for baking those.
	solves bool
}

func (s sampler) pose(binding int, t pose.Time, out *pose.ModelPose) {
	if !s.solves {
		s.full.KeyedPose(binding, t, out)
		return
	}
	solved, _ := s.full.Nodes(binding, t)
	out.Set(solved)
}

func unrigged(d *doc.Document, models pose.Models, binding int) sampler {
	alone := withBinding(d, binding, func(b *doc.Binding) {
		b.Rigs = nil
		b.Parent = ""
	})
	alone.Origin = doc.Origin{}
	return sampler{full: pose.Compile(engine.Compile(d), models).Poser(), placed: pose.Compile(engine.Compile(alone), models).Poser()}
}

// baker finds the keys that make the binding without a clip or its joint rigs pose as it did with them.
type baker struct {
	binding       int
	before, after sampler
	// first and last are the frames between which either pose changes.
	first, last int
	channels    []*channel

	// frame is that of the poses: the one that is wanted, and that of the remaining clips.
	frame            float64
	wanted, animated pose.ModelPose
}

func (b *baker) scene() *pose.Scene      { return b.before.full.Scene() }
func (b *baker) document() *doc.Document { return b.scene().Program().Document() }

func (b *baker) check(clipID string) error {
	binding := &b.document().Bindings[b.binding]
	if b.scene().Model(b.binding) == nil || !b.scene().Plays(b.binding, clipID) {
		return fmt.Errorf("the clip %q of %s cannot be played, so it cannot be baked; see Problems", clipID, kinds.BindingName(binding.ID))
	}
	return nil
}

func (b *baker) sample(frame float64) {
	if frame == b.frame {
		return
	}
	b.frame = frame
	t := b.scene().Frame(frame)
	b.before.pose(b.binding, t, &b.wanted)
	b.after.full.ClipPose(b.binding, t, &b.animated)
}

// replaceTracks puts baked tracks in place of those that drove their properties.
func replaceTracks(d *doc.Document, tracks []*doc.Track) (*doc.Document, error) {
	var replaced []int
	for i, old := range d.Tracks {
		if old.Muted || !slices.ContainsFunc(tracks, func(t *doc.Track) bool { return t.BindingID == old.BindingID && t.Path == old.Path }) {
			continue
		}
		if query.FollowsShots(d, old) {
			return nil, fmt.Errorf("%q follows the edit, which keys on the scene's frames cannot represent", old.Label())
		}
		replaced = append(replaced, i)
	}
	if len(replaced) > 0 {
		var err error
		if d, err = edit.DeleteTracks(d, replaced); err != nil {
			return nil, err
		}
	}
	return withNewTracks(d, tracks), nil
}

// verify measures the body on each half frame, and returns a note if a node is beyond the tolerance.
func (b *baker) verify(ctx context.Context, baked sampler) ([]string, error) {
	model, tolerance := b.scene().Model(b.binding), b.document().Export.Tolerance
	maxDistance, maxAngle := tolerance.MaxDistance.Or(metric.DefaultMaxDistance), tolerance.MaxAngle.Or(metric.DefaultMaxAngle)
	var local pose.ModelPose
	var want, got []mgl64.Mat4
	world := func(s sampler, t pose.Time, out []mgl64.Mat4) []mgl64.Mat4 {
		s.pose(b.binding, t, &local)
		return model.MatricesUnder(new(s.placed.Pose(b.binding, t).Matrix()), &local, out)
	}
	body := bodyNodes(model)
	worst, note := 1.0, ""
	for half := 2 * b.first; half <= 2*b.last && ctx.Err() == nil; half++ {
		t := b.scene().Frame(float64(half) / 2)
		want, got = world(b.before, t, want), world(baked, t, got)
		for _, node := range body {
			distance := want[node].Col(3).Sub(got[node].Col(3)).Len()
			angle := euler.Angle(orientation(want[node]), orientation(got[node]))
			if ratio := math.Max(distance/maxDistance, angle/maxAngle); ratio > worst {
				worst = ratio
				note = fmt.Sprintf("Keys on whole frames cannot hold the tolerance: on frame %g, %s is off by %.2f cm and %.2f°.",
					t.Scene, Label(model, node), distance, angle)
			}
		}
	}
	if note == "" {
		return nil, ctx.Err()
	}
	return []string{note}, ctx.Err()
}

func orientation(m mgl64.Mat4) mgl64.Quat {
	return mgl64.Mat4ToQuat(pose.Transform{Axes: m.Mat3()}.Rigid().Axes.Mat4())
}

// unkeyable returns the refusal of a node that the clip moves and no track can name.
func unkeyable(kind *kinds.Track, name string) error {
	return fmt.Errorf("a node %q moves whose name is empty or repeated, so no %s track can name it", name, kind.Label)
}
