package pose

import (
	"reflect"
	"slices"

	"cueline/engine"
	"cueline/internal/model/kinds"
)

// Change says how a binding differs between two scenes.
type Change struct {
	// Binding is set if its own members differ, and Pose if it may be posed differently.
	Binding, Pose bool
}

// ChangesSince returns the change of each binding since a scene with the same shots, rate, origin and model files.
// Tracks count as the same only if one program was updated from the other.
func (s *Scene) ChangesSince(old *Scene) []Change {
	tracks, oldTracks := s.posingTracks(), old.posingTracks()
	corrected := !reflect.DeepEqual(s.corrections, old.corrections)
	changes := make([]Change, len(s.nodes))
	for _, i := range s.order {
		n, c := s.nodes[i], &changes[i]
		was := old.Find(n.binding.ID)
		c.Binding = was == None || n.binding != old.nodes[was].binding && !reflect.DeepEqual(n.binding, old.nodes[was].binding)
		c.Pose = c.Binding || corrected || !slices.Equal(tracks[i], oldTracks[was]) || s.ModelMoves(i) != old.ModelMoves(was) ||
			slices.ContainsFunc(n.needs, func(needed int) bool { return changes[needed].Pose })
	}
	moved := make([]bool, len(changes))
	for i := range changes {
		moved[i] = changes[i].Pose
	}
	for i, turned := range s.withFacers(moved) {
		changes[i].Pose = turned
	}
	// Joint rigs read their targets as they are before any joint rig, so one more pass finds all that those move.
	unsolved := slices.Clone(changes)
	for _, i := range s.order {
		n := s.nodes[i]
		changes[i].Pose = changes[i].Pose ||
			slices.ContainsFunc(n.jointRigs, func(r rig) bool { return r.target == None || unsolved[r.target].Pose }) ||
			slices.ContainsFunc(n.needs, func(needed int) bool { return changes[needed].Pose })
	}
	return changes
}

// SamePoses marks the bindings that are posed as in an earlier scene on every frame. It is nil unless Update led from one to the other.
func (s *Scene) SamePoses(old *Scene) []bool {
	if !sameList(s.order, old.order) || !s.edit.SameTiming(old.edit) {
		return nil
	}
	same := make([]bool, len(s.nodes))
	for i, change := range s.ChangesSince(old) {
		same[i] = !change.Pose
	}
	return same
}

// posingTracks lists the tracks of each binding that can affect a pose. Morph targets move no node, so lip sync does not count.
func (s *Scene) posingTracks() [][]*engine.Track {
	tracks := make([][]*engine.Track, len(s.nodes))
	for i, t := range s.program.Document().Tracks {
		kind, binding := kinds.Of(t), s.Find(t.BindingID)
		inert := kind == kinds.Other || kind == kinds.Subtitle || kind == kinds.Volume || kind == kinds.Morph || kind.Has(kinds.Fires)
		if binding != None && !inert {
			tracks[binding] = append(tracks[binding], s.program.Track(i))
		}
	}
	return tracks
}
