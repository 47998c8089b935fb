package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/model/timemap"
	"cueline/internal/pose"
)

// ErrNoCamera is the refusal to make a shot in a sequence with no camera.
var ErrNoCamera = errors.New("a shot needs a camera; add one first")

// ErrHasShots is the refusal to make shots from the cuts a second time.
var ErrHasShots = errors.New("the sequence has shots already; delete them to start again from its cuts")

// spliceShots puts shots in the place of those from first up to end, if each is valid.
func spliceShots(d *doc.Document, first, end int, shots ...doc.Shot) (*doc.Document, error) {
	for _, s := range shots {
		if err := checkShot(s, d.Duration); err != nil {
			return nil, err
		}
	}
	return withShots(d, slices.Concat(d.Shots[:first], shots, d.Shots[end:]))
}

// checkShot leaves an unknown camera to the problems list, so that such a shot can still be worked on.
func checkShot(s doc.Shot, duration int) error {
	from, to := s.Range()
	moving, held := timemap.Durations(s)
	switch {
	case s.Disabled:
	case from < 0 || s.OutFrame > duration:
		return fmt.Errorf("a shot must lie within the scene's frames, 0 to %d", duration)
	case from > to:
		return errors.New("a shot's in frame cannot come after its out frame")
	case s.Length() < 1:
		return errors.New("a shot must last one frame or more")
	case s.Length() > doc.MaxFrame:
		return errEditTooLong
	case held > 0 && moving > 0 && held >= float64(s.Length()):
		return fmt.Errorf("the shot holds for %g frames, so it must last longer than that", held)
	case s.BlendFrames < 0:
		return errNegativeBlend
	}
	return nil
}

func checkCamera(d *doc.Document, id string) error {
	if !slices.Contains(query.Cameras(d), id) {
		return fmt.Errorf("%q is no camera", id)
	}
	return nil
}

func withShots(d *doc.Document, shots []doc.Shot) (*doc.Document, error) {
	out := d.Clone()
	out.Shots = shots
	if pose.EditOf(out).Length() > doc.MaxFrame {
		return nil, errEditTooLong
	}
	return followingEdit(d, out)
}

var errEditTooLong = fmt.Errorf("the edit would be over the limit of %d frames", doc.MaxFrame)

// SetShot replaces shot i.
// A shot that is named after its camera takes the name of a new one.
func SetShot(d *doc.Document, i int, s doc.Shot) (*doc.Document, error) {
	if old := d.Shots[i]; s.CameraBindingID != old.CameraBindingID {
		if err := checkCamera(d, s.CameraBindingID); err != nil {
			return nil, err
		}
		if s.Name == old.Name {
			s.Name = newShotNamer(d).through(old, s.CameraBindingID).Name
		}
	}
	return spliceShots(d, i, i+1, s)
}

// shotNamer gives new shots ids and names that no other has.
type shotNamer struct {
	names map[string]bool
	next  map[string]int
}

var shotNumber = regexp.MustCompile(` \d+$`)

func newShotNamer(d *doc.Document) shotNamer {
	n := shotNamer{map[string]bool{}, map[string]int{}}
	for _, s := range d.Shots {
		n.names[s.Label()] = true
	}
	return n
}

// fresh returns a copy of s that is named after it. Its id is random, so that two people's new shots merge.
func (n shotNamer) fresh(s doc.Shot) doc.Shot {
	stem := shotNumber.ReplaceAllString(s.Label(), "")
	for s.ID, s.Name = doc.NewID(), s.Label(); n.names[s.Name]; n.next[stem]++ {
		s.Name = stem + " " + strconv.Itoa(n.next[stem]+2)
	}
	n.names[s.Name] = true
	return s
}

// through returns s with another camera, and with that one's name if it had the last one's.
func (n shotNamer) through(s doc.Shot, camera string) doc.Shot {
	automatic := shotOf(s.CameraBindingID, 0, 0).Name
	if camera != s.CameraBindingID && (s.Name == automatic || shotNumber.ReplaceAllString(s.Name, "") == automatic) {
		s.Name = n.fresh(shotOf(camera, 0, 0)).Name
	}
	s.CameraBindingID = camera
	return s
}

// AddShot puts a shot of those frames at position i of the edit. It is named after its camera.
func AddShot(d *doc.Document, i int, camera string, frames doc.FrameRange) (*doc.Document, error) {
	if !slices.Contains(query.Cameras(d), camera) {
		return nil, ErrNoCamera
	}
	return insertShot(d, i, newShotNamer(d).fresh(shotOf(camera, frames.Start, frames.End)))
}

// insertShot puts a shot at position i, or as soon after as parts no shot from its takes.
func insertShot(d *doc.Document, i int, shots ...doc.Shot) (*doc.Document, error) {
	if _, err := spliceShots(d, i, i, shots...); err != nil {
		return nil, err
	}
	if i < len(d.Shots) {
		if first, end := query.Takes(d, i); first < i {
			i = end
		}
	}
	return rearranged(d, slices.Concat(takesOf(d, 0, i), [][]doc.Shot{shots}, takesOf(d, i, len(d.Shots))))
}

// rearranged returns d with other shots, each with its takes. The blend from the gameplay camera stays at the start of the edit.
func rearranged(d *doc.Document, takes [][]doc.Shot) (*doc.Document, error) {
	out := d.Clone()
	out.Shots = slices.Concat(takes...)
	was, is := pose.EditOf(d).At(0).Shot, pose.EditOf(out).At(0).Shot
	if was != pose.None && is != pose.None && d.Shots[was].ID != out.Shots[is].ID {
		if moved := query.ShotIndex(out, d.Shots[was].ID); moved >= 0 {
			out.Shots[moved].BlendFrames = 0
		}
		out.Shots[is].BlendFrames = d.Shots[was].BlendFrames
	}
	if pose.EditOf(out).Length() > doc.MaxFrame {
		return nil, errEditTooLong
	}
	return followingEdit(d, out)
}

func shotOf(camera string, in, out int) doc.Shot {
	return doc.Shot{Name: kinds.BindingName(camera), CameraBindingID: camera, InFrame: in, OutFrame: out}
}

// ShotsFromCuts makes the edit that shows what the camera cuts do; with none, one shot of the whole scene.
func ShotsFromCuts(p *engine.Program) (*doc.Document, error) {
	d, cuts := p.Document(), pose.Compile(p, nil).Cuts()
	cameras := query.Cameras(d)
	switch {
	case len(d.Shots) > 0:
		return nil, ErrHasShots
	case len(cameras) == 0:
		return nil, ErrNoCamera
	case len(cuts) == 0:
		cuts = []pose.Cut{{Camera: cameras[0], End: d.Duration}}
	}
	var shots []doc.Shot
	namer := newShotNamer(d)
	for _, cut := range cuts {
		if cut.Missing {
			cut.Camera = cameras[0] // which is the live camera there
		}
		if cut.Start < cut.End {
			shots = append(shots, namer.fresh(shotOf(cut.Camera, cut.Start, cut.End)))
		}
	}
	return spliceShots(d, 0, 0, shots...)
}

// MoveShot takes shot i and its takes out of the edit, and puts them back in the place that shot to had.
func MoveShot(d *doc.Document, i, to int) *doc.Document { return MoveShots(d, []int{i}, to, to > i) }

// DuplicateShot puts a copy of shot i after it and its takes.
func DuplicateShot(d *doc.Document, i int) (*doc.Document, error) {
	out, _, err := DuplicateShots(d, []int{i})
	return out, err
}

// DeleteShot removes shot i. Another take of it takes its place, or else the gap closes.
func DeleteShot(d *doc.Document, i int) (*doc.Document, error) { return DeleteShots(d, []int{i}) }
