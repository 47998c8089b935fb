package stage

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

const (
	// With more moving stand-ins than this, only the selected one shows its path.
	maxPaths = 12
	// A path has evenly spaced points, and one for each key unless the keys are dense.
	pathSteps   = 192
	maxPathKeys = 256
	// framedPathSteps keeps a drag quick while a camera with a Frame rig is selected.
	framedPathSteps = 48
	// maxPathPoses bounds the work on the path of a node with many ancestors.
	maxPathPoses = 1 << 14
	keyRadius    = 3.6
	// keyGap is the least distance on the canvas between the markers of two keys.
	keyGap = 7
)

// path is where a node's origin goes in the world, and where its location keys are.
type path struct {
	points []vec
	keys   []PathKey
}

// PathKey is a location key on a motion path.
type PathKey struct {
	Frame float64
	World mgl64.Vec3
}

// PathKeys returns the keys that show on the selected binding's path.
func (s *drawing) PathKeys() []PathKey { return s.keys }

// keyFrames returns the frames of node i's location keys in order, of which it takes only so many from each track.
func (s *scene) keyFrames(i, most int) (frames []float64) {
	for index := range s.PropertyTracks(i, doc.PathLocation).Tracks() {
		track, merges := s.program.Track(index), frames != nil
		for key := range min(track.Len(), most) {
			frames = append(frames, track.KeyFrame(key))
		}
		if merges {
			slices.Sort(frames)
			frames = slices.Compact(frames)
		}
	}
	return frames
}

// travels reports whether node i has a way of its own, and is not only carried along.
func (s *scene) travels(i int) bool { return s.Rigged(i) || len(s.keyFrames(i, 2)) > 1 }

// frames reports whether node i has a Frame rig. Each point of its path takes many poses of its subjects.
func (s *scene) frames(i int) bool {
	return slices.ContainsFunc(s.program.Document().Bindings[i].Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigFrame })
}

// tracePath covers the time in which node i moves.
func (s *scene) tracePath(i int) *path {
	keys, moves, levels := s.keyFrames(i, 2*maxPathKeys+1), s.Moves(i), 1
	first, last := max(moves.Min, 0), min(moves.Max, float64(s.program.Document().Duration))
	for up := s.nodes[i].parent; up != none; up = s.nodes[up].parent {
		levels++
	}
	traced := new(path)
	if first > last {
		return traced
	}
	budget := max(maxPathPoses/levels, 2)
	if s.frames(i) {
		budget = min(budget, framedPathSteps)
	}
	steps := min(pathSteps, budget)
	var frames []float64
	if len(keys) <= min(maxPathKeys, budget) {
		frames = slices.Clone(keys)
		for _, frame := range keys {
			traced.keys = append(traced.keys, PathKey{frame, s.position(i, frame)})
		}
	} else {
		steps = min(len(keys)-1, 2*maxPathKeys, budget)
	}
	for step := range steps + 1 {
		frames = append(frames, first+(last-first)*float64(step)/float64(steps))
	}
	slices.Sort(frames)
	for _, frame := range frames {
		traced.points = append(traced.points, s.position(i, frame))
	}
	return traced
}

func (s *drawing) pathOf(i int) *path {
	if s.paths[i] == nil {
		s.paths[i] = s.scene.tracePath(i)
	}
	return s.paths[i]
}

// forgetPaths drops the paths that may differ from those of an earlier scene.
func (s *drawing) forgetPaths(before *pose.Scene) {
	var same []bool
	if len(s.paths) > 1 { // a path alone is the selected one, which is the one that edits change
		same = s.scene.SamePoses(before)
	}
	maps.DeleteFunc(s.paths, func(i int, _ *path) bool { return same == nil || !same[i] })
}

func (s *drawing) drawPaths(c *paint.Canvas) {
	movers := make([]int, 0, maxPaths+1)
	for i := 0; i < len(s.poses) && len(movers) <= maxPaths && !s.throughCamera; i++ {
		if s.shows(i) && !s.scene.nodes[i].innerJoint() && s.scene.travels(i) {
			movers = append(movers, i)
		}
	}
	for _, i := range movers {
		if i != s.selected && len(movers) <= maxPaths && !s.scene.frames(i) {
			s.drawPath(c, i, 1.3, 0.7)
		}
	}
	if i := s.selected; i != none && s.scene.nodes[i].shape != shapeNone && (!s.throughCamera || s.shows(i)) {
		s.drawPath(c, i, 1.8, 1)
	}
}

func (s *drawing) drawPath(c *paint.Canvas, i int, width, opacity float64) {
	traced := s.pathOf(i)
	s.Wire(c, width, paint.Fade(s.colour(i), opacity), traced.points)
	last := paint.Point{X: math.Inf(1)}
	for _, key := range traced.keys {
		at, depth, inFront := s.lens.Project(key.World)
		if inFront && !s.hidesKey(at, s.lens.nearness(depth)) && math.Hypot(at.X-last.X, at.Y-last.Y) >= keyGap {
			c.Diamond(at, keyRadius+1.4, s.palette.plate)
			c.Diamond(at, keyRadius, s.colour(i))
			last = at
			if i == s.selected {
				s.keys = append(s.keys, key)
			}
		}
	}
}

// hidesKey also hides a key that shows only through a chink, as between two legs.
func (s *drawing) hidesKey(at paint.Point, nearness float64) bool {
	hides := func(aside float64) bool { return s.solids.hides(paint.Point{X: at.X + aside, Y: at.Y}, nearness) }
	return hides(0) || hides(-keyRadius) && hides(keyRadius)
}
