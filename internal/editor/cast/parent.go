package cast

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

// SetParent gives a binding a parent, or none. Its numbers stay, so it moves into the new parent's space.
func (s Stage) SetParent(binding int, parentID string) (*doc.Document, error) {
	return change(s.document(), binding, func(b *doc.Binding) { b.Parent = parentID })
}

// SetParentInPlace is SetParent that changes the rest pose, the keys and the points of paths, so that
// the binding is on this frame where it was.
func (s Stage) SetParentInPlace(binding int, parentID string) (*doc.Document, error) {
	d, err := s.SetParent(binding, parentID)
	if err != nil {
		return nil, err
	}
	back, ok := s.placeOrScene(s.Poser.Scene().Find(parentID)).Inverse()
	if !ok {
		return nil, fmt.Errorf("%s is scaled to nothing on this frame, so nothing in it can stay in place", kinds.BindingName(parentID))
	}
	carry := back.Of(s.placeOrScene(s.Poser.Scene().Parent(binding)))
	was := s.Poser.Pose(binding, s.time()).Keyed
	want := poseOf(carry.Of(transformOf(was)))
	want.Rotation = euler.Nearest(want.Rotation, was.Rotation)

	property := s.Poser.Scene().PropertyTracks(binding, doc.PathLocation)
	move := func(v doc.Channels) doc.Channels { return doc.Channels(carry.Point(vec(v))) }
	if slices.Max(property.Channels[:]) != pose.None { // channels keyed apart cannot be rotated together
		move = adding(vectors.FromDoc(want.Location).Sub(vectors.FromDoc(was.Location)))
	}
	turn := adding(vec{want.Rotation.Pitch - was.Rotation.Pitch, want.Rotation.Yaw - was.Rotation.Yaw, want.Rotation.Roll - was.Rotation.Roll})
	resize := func(v doc.Channels) doc.Channels {
		for c, old := range vectors.FromDoc(was.Scale) {
			if old != 0 {
				v[c] *= vectors.FromDoc(want.Scale)[c] / old
			}
		}
		return v
	}
	for kind, with := range map[*kinds.Track]func(doc.Channels) doc.Channels{kinds.Location: move, kinds.Rotation: turn, kinds.Scale: resize} {
		for i := range s.Poser.Scene().PropertyTracks(binding, kind.Path).Tracks() {
			if d, err = changeValues(d, d.Tracks[i], 0, with); err != nil {
				return nil, err
			}
		}
	}
	return change(d, binding, func(b *doc.Binding) {
		rest := b.RestPose()
		location, rotation, scale := rest.Values()
		angles := exact(turn(rotation.Channels()))
		rest.Location, rest.Scale = vectorOf(exact(move(location.Channels()))), vectorOf(exact(resize(scale.Channels())))
		rest.Rotation = doc.Rotator{Pitch: angles[0], Yaw: angles[1], Roll: angles[2]}
		if rest != b.RestPose() {
			b.Rest = &rest
		}
		b.Rigs = slices.Clone(b.Rigs)
		for i := range b.Rigs {
			b.Rigs[i].Points = slices.Clone(b.Rigs[i].Points)
			for j, p := range b.Rigs[i].Points {
				b.Rigs[i].Points[j] = vectorOf(exact(doc.Channels(carry.Point(vectors.FromDoc(p)))))
			}
		}
	})
}

// ParentMoves reports whether SetParent would move the binding on this frame.
func (s Stage) ParentMoves(binding int, parentID string) bool {
	scene := s.Poser.Scene()
	return s.placeOrScene(scene.Find(parentID)) != s.placeOrScene(scene.Parent(binding))
}

func (s Stage) placeOrScene(binding int) pose.Transform {
	if binding == pose.None {
		return pose.Transform{Axes: mgl64.Ident3()}
	}
	return s.transformOf(binding)
}

func transformOf(p doc.Pose) pose.Transform {
	return pose.Transform{Axes: euler.Axes(p.Rotation).Mul3(mgl64.Diag3(vectors.FromDoc(p.Scale))), Origin: vectors.FromDoc(p.Location)}
}

// poseOf loses any shear.
func poseOf(t pose.Transform) doc.Pose {
	axes := t.Rigid().Axes
	return doc.Pose{Location: vectorOf(doc.Channels(t.Origin)), Rotation: euler.FromAxes(axes),
		Scale: vectorOf(doc.Channels(axes.Transpose().Mul3(t.Axes).Diag()))}
}

func adding(by vec) func(doc.Channels) doc.Channels {
	return func(v doc.Channels) doc.Channels { return doc.Channels(vec(v).Add(by)) }
}

// exact drops the last digits, in which turning and turning back leave their dust.
func exact(v doc.Channels) doc.Channels {
	for c := range v {
		v[c] = mgl64.Round(v[c], 7) + 0
	}
	return v
}

func vectorOf(v doc.Channels) doc.Vector { return doc.Vector{X: v[0], Y: v[1], Z: v[2]} }

// changeValues changes a track's keys from a frame on. The change of a channel's track must not mix channels.
func changeValues(d *doc.Document, t *doc.Track, from int, with func(doc.Channels) doc.Channels) (*doc.Document, error) {
	keys := doc.KeySet{}
	for _, k := range t.Keys.All() {
		if k.Frame >= from {
			keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
	}
	return edit.SetValues(d, keys, func(v doc.Value) doc.Value {
		_, channel := t.Channel.Place()
		old := v.Channels()
		if t.Channel != "" {
			old = doc.Channels{old[0], old[0], old[0]}
		}
		switch now := exact(with(old)); {
		case now == exact(old):
			return v
		case t.Channel != "":
			return doc.FloatValue(now[channel])
		default:
			return v.WithChannels(now)
		}
	})
}
