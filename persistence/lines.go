package persistence

import (
	"context"
	"io"

	"cueline/engine"
	"cueline/internal/model/fields"
)

// Lines returns, for each issue of the document that Read gives for a file, the
// line of its subject. It reads the file again, so that opening need not keep places.
func Lines(ctx context.Context, data io.ReaderAt, size int64, issues []engine.Issue) ([]int, error) {
	if len(issues) == 0 {
		return nil, nil
	}
	src, m := source{data, size}, new(marks)
	if _, err := readDocument(ctx, src, m); err != nil {
		return nil, err
	}
	offsets := make([]int64, len(issues))
	for i, issue := range issues {
		offsets[i] = m.find(issue)
	}
	lines := make([]int, len(issues))
	for i, at := range src.positions(offsets) {
		lines[i] = at.line
	}
	return lines, nil
}

// marks holds the offset of each part of a document. A nil *marks records nothing.
type marks struct {
	members                 map[string]int64 // of the sequence, which is ""
	bindings, tracks, specs []int64
	keys                    [][]int64
	items                   map[heldList][]int64
}

// heldList is a list of clips or rigs of the binding at that position, or the sequence's shots or markers.
type heldList struct {
	part    fields.Part
	binding int
}

var listOfIssue = map[engine.IssueType]fields.Part{
	engine.InvalidClip: fields.Clip.Part, engine.InvalidRig: fields.Rig.Part, engine.UnknownRigTarget: fields.Rig.Part,
	engine.InvalidShot: fields.Shot.Part, engine.UnknownShotCamera: fields.Shot.Part, engine.UnsettledConflict: fields.Marker.Part,
	engine.InvalidMarker: fields.Marker.Part,
}

var memberOfIssue = map[engine.IssueType]string{
	engine.MissingSequenceID: "sequenceId", engine.InvalidFrameRate: "tickResolutionFps", engine.InvalidDuration: "durationFrames",
	engine.MissingBindings: "bindings", engine.MissingTracks: "tracks", engine.InvalidSetting: "editor",
	engine.DuplicateSequenceID: "sequenceId",
}

func (m *marks) find(issue engine.Issue) int64 {
	list, i := []int64(nil), issue.Place.Index
	switch issue.Place.Part {
	case engine.PartSequence:
		if offset, ok := m.members[memberOfIssue[issue.Type]]; ok && listOfIssue[issue.Type] == "" {
			return offset
		}
		list = m.items[heldList{part: listOfIssue[issue.Type]}]
	case engine.PartBinding:
		list = m.bindings
		if m.items[heldList{listOfIssue[issue.Type], i}] != nil {
			list, i = m.items[heldList{listOfIssue[issue.Type], i}], issue.Place.Key
		}
	case engine.PartTrack:
		list = m.tracks
	case engine.PartSpec:
		list = m.specs
	case engine.PartKey:
		if i >= 0 && i < len(m.keys) {
			list, i = m.keys[i], issue.Place.Key
		}
	}
	if i >= 0 && i < len(list) {
		return list[i]
	}
	return m.members[""]
}

func (m *marks) reset() *marks {
	if m != nil {
		*m = marks{members: map[string]int64{}, items: map[heldList][]int64{}}
	}
	return m
}

func (m *marks) member(name string, offset int64) {
	if m != nil {
		m.members[name] = offset
	}
}

func (m *marks) binding(offset int64) {
	if m != nil {
		m.bindings = append(m.bindings, offset)
	}
}

func (m *marks) item(part fields.Part, offset int64) {
	if m != nil {
		list := heldList{part: part}
		if part == fields.Clip.Part || part == fields.Rig.Part {
			list.binding = len(m.bindings) - 1
		}
		m.items[list] = append(m.items[list], offset)
	}
}

func (m *marks) spec(offset int64) {
	if m != nil {
		m.specs = append(m.specs, offset)
	}
}

func (m *marks) track(offset int64) {
	if m != nil {
		m.tracks, m.keys = append(m.tracks, offset), append(m.keys, nil)
	}
}

func (m *marks) key(offset int64) {
	if m != nil {
		last := &m.keys[len(m.keys)-1]
		*last = append(*last, offset)
	}
}
