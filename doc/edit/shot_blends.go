package edit

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

var errNegativeBlend = errors.New("a blend cannot last less than 0 frames")

// SetBlend has shot i ease from the camera before it over some frames, or over all of it if it is shorter.
func SetBlend(d *doc.Document, i, frames int) (*doc.Document, error) {
	return SetShot(d, i, withBlend(d.Shots[i], frames))
}

func withBlend(s doc.Shot, frames int) doc.Shot {
	s.BlendFrames = min(frames, s.Length())
	return s
}

// SetBlendOut has the camera ease into the gameplay camera over the edit's last frames, or over all of it if it is shorter.
func SetBlendOut(d *doc.Document, frames int) (*doc.Document, error) {
	if frames < 0 {
		return nil, errNegativeBlend
	}
	d = d.Clone()
	d.BlendOutFrames = min(frames, max(pose.EditLength(d), 0))
	return d, nil
}

// SetGameplayCamera picks the camera that stands in for the game's own in the preview, or with "" none.
func SetGameplayCamera(d *doc.Document, id string) (*doc.Document, error) {
	if id != "" && !slices.Contains(query.Cameras(d), id) {
		return nil, fmt.Errorf("%q is no camera", id)
	}
	d = d.Clone()
	d.GameplayCameraID = id
	return d, nil
}

// OverlapShot slides shot i later by some frames, over its neighbour, and makes the overlap a blend. It first comes
// off the neighbour on the other side. Before the first shot and after the last, the neighbour is the gameplay camera.
func OverlapShot(d *doc.Document, i, frames int) (*doc.Document, error) {
	before, after := min(d.Shots[i].BlendFrames, d.Shots[i].Length()), d.BlendOutFrames
	setAfter := SetBlendOut
	if _, next := query.Takes(d, i); next < len(d.Shots) {
		after = min(d.Shots[next].BlendFrames, d.Shots[next].Length())
		setAfter = func(d *doc.Document, frames int) (*doc.Document, error) { return SetBlend(d, next, frames) }
	}
	if frames < 0 {
		before, after = before+max(-frames-after, 0), max(after+frames, 0)
	} else {
		before, after = max(before-frames, 0), after+max(frames-before, 0)
	}
	d, err := SetBlend(d, i, before)
	if err != nil {
		return nil, err
	}
	return setAfter(d, after)
}
