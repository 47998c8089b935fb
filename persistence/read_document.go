package persistence

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/fields"
)

var (
	fileMembers     = []string{"format", "version", "sequence", "interpolationSpecs", "editor"}
	sequenceMembers = []string{"sequenceId", "displayName", "tickResolutionFps",
		"durationFrames", "sequenceTags", "bindings", "tracks", "editor"}
	bindingMembers = []string{"bindingId", "bindingKind", "entityId", "componentId",
		"spawnableClassPath", "bindingPath", "bRebindable", "editor"}
	trackMembers = []string{"trackId", "displayName", "trackType", "bindingId", "propertyPath",
		"bMuted", "bLocked", "bRebindable", "keyframes", "editor"}
	specMembers = []string{"interpolationId", "propertyPath", "mode", "controlPoint1", "controlPoint2", "customCurveId", "editor"}
	// A bare sequence has no envelope, but may have any of its members.
	bareMembers = slices.Concat(fileMembers[:len(fileMembers)-1], sequenceMembers)
)

// layout is what must be known before some members can be read. Members come in
// any order, so a pass that learns it too late is followed by another.
type layout struct {
	bare      bool
	rate      doc.FrameRate
	rateKnown bool
	// version is the file's, or 0.
	version int
	// sequential forbids guessing that each key has a line to itself.
	sequential bool
	// counted is true if the keys have been counted against their limit.
	counted bool
}

// errLayout ends a pass that has changed its layout.
var errLayout = errors.New("the file must be read again")

// pass is one reading of a file.
type pass struct {
	keyReader
	layout *layout
	src    source
	doc    *doc.Document

	keys       keyLists
	hasVersion bool
}

func readDocument(ctx context.Context, src source, marks *marks) (*doc.Document, error) {
	l := layout{sequential: marks != nil}
	for {
		p := pass{layout: &l, src: src, doc: &doc.Document{Specs: doc.DefaultSpecs()}}
		p.scanner, p.marks = newScanner(ctx, src), marks.reset()
		p.fileVersion = l.version
		p.file()
		if !p.keys.finish() {
			l.sequential = true
			continue
		}
		var refusal *problem
		switch {
		case p.err == nil:
			return p.doc, nil
		case errors.Is(p.err, errLayout):
			continue
		case errors.As(p.err, &refusal) && !refusal.limit && !p.hasVersion:
			// A newer file may be laid out differently, and state that only at its end.
			if newer := newerVersion(ctx, src); newer != nil {
				return nil, newer
			}
		}
		return nil, p.err
	}
}

func newerVersion(ctx context.Context, src source) (newer error) {
	r := reader{scanner: newScanner(ctx, src)}
	r.members(fileMembers, func(name string) {
		if name != "version" {
			r.copyValue(nil)
		} else if r.version() > fields.LatestVersion {
			newer = r.err
		}
	})
	return newer
}

func (r *reader) version() float64 {
	at := r.nextOffset()
	version, present := r.optionalNumber()
	if version > fields.LatestVersion {
		r.failAt(at,
			fmt.Sprintf("a newer Cueline wrote this file (format version %v; this one reads up to %d)", version, fields.LatestVersion))
	} else if present && (version < 1 || version != math.Trunc(version)) {
		r.failAt(at, fmt.Sprintf("there is no format version %v", version))
	}
	return version
}

func (p *pass) file() {
	start := p.nextOffset()
	switch next := p.peek(); {
	case next == endOfText:
		p.failAt(start, "the file is empty")
	case next == '[' || next == '"' || startsNumber(next):
		p.failAt(start, "this JSON is no sequence: a sequence file holds one object")
	case p.layout.bare:
		p.sequence(bareMembers)
	default:
		p.envelope(start)
	}
	if p.peek() != endOfText {
		p.unexpected("the end of the file")
	}
}

func (p *pass) envelope(start int64) {
	hasSequence, looksBare := false, false
	p.doc.FileUnknown = p.owner(slices.Concat(fileMembers,
		[]string{"sequenceId", "tickResolutionFps", "durationFrames", "bindings", "tracks"}), func(name string) {
		switch name {
		case "sequence":
			hasSequence = true
			p.sequence(sequenceMembers)
		case "editor":
			p.object(name, fileEditorMembers, p.editorMember)
		case "format", "version", "interpolationSpecs":
			p.fileMember(name)
		default:
			looksBare = true
			if hasSequence || name != "tracks" {
				p.keep(name)
			} else {
				p.layout.bare = true // without copying every key first
				p.stop(errLayout)
			}
		}
	})
	switch {
	case hasSequence:
	case looksBare:
		p.layout.bare = true
		p.stop(errLayout)
	default:
		p.failAt(start, `this JSON is no sequence: it has no "sequence" member, and no "sequenceId" or "tracks"`)
	}
}

func (p *pass) fileMember(name string) {
	at := p.nextOffset()
	switch name {
	case "format":
		if format := p.text(); format != "" && !strings.EqualFold(format, Format) {
			p.failAt(at, fmt.Sprintf("this JSON is no sequence: its format is %.60q, not %q", format, Format))
		}
	case "version":
		p.hasVersion = true
		p.layout.version = int(p.version())
		late := p.fileVersion != p.layout.version
		p.fileVersion = p.layout.version
		if late && p.fileVersion >= fields.SceneVersion && p.keptStrange {
			p.stop(errLayout)
		}
	case "interpolationSpecs":
		if !p.word("null") {
			p.doc.Specs = nil
			p.list(MaxKeys, func(i int) {
				// An export can have a spec for each key, so only junk is held to the limit of other lists.
				p.doc.Specs = append(p.doc.Specs, p.spec())
				if i >= MaxItems && p.doc.Specs[i].Mode == "" {
					p.overLimit(p.offset(), fmt.Sprintf("specs with no mode are over the limit of %d items", MaxItems))
				}
			})
		}
	case "sequence":
		p.failAt(at, `the file has both "tracks" and "sequence"; the tracks belong inside the sequence`)
	}
}

func (p *pass) sequence(names []string) {
	d, skippedTracks := p.doc, false
	p.marks.member("", p.nextOffset())
	d.Unknown = p.owner(names, func(name string) {
		p.marks.member(name, p.nextOffset())
		switch name {
		case "sequenceId":
			d.ID = p.text()
		case "displayName":
			d.Name = p.text()
		case "tickResolutionFps":
			fps, _ := p.optionalNumber() // validation names a rate or a duration that is absent
			d.Rate = doc.NewFrameRate(fps)
			p.layout.rate, p.layout.rateKnown = d.Rate, true
		case "durationFrames":
			d.Duration, _ = p.optionalFrame()
		case "sequenceTags":
			p.list(MaxItems, func(int) { d.Tags = append(d.Tags, p.text()) })
		case "bindings":
			p.list(MaxItems, func(int) { d.Bindings = append(d.Bindings, p.binding()) })
		case "tracks":
			skippedTracks = !p.layout.rateKnown
			if skippedTracks {
				p.countAllKeys()
				p.copyValue(nil) // times cannot be held against frames yet
			} else {
				p.rate = p.layout.rate
				p.list(MaxItems, func(int) { d.Tracks = append(d.Tracks, p.track()) })
			}
		case "editor":
			p.object(name, sequenceEditorMembers, p.editorMember)
		default:
			p.fileMember(name)
		}
	})
	if skippedTracks {
		p.layout.rateKnown = true
		p.stop(errLayout)
	}
}

func (p *pass) binding() (b doc.Binding) {
	p.marks.binding(p.nextOffset())
	b.Unknown = p.owner(bindingMembers, func(name string) {
		switch name {
		case "bindingId":
			b.ID = p.text()
		case "bindingKind":
			b.Kind = readEnum(&p.reader, doc.BindingKinds())
		case "entityId":
			b.EntityID = p.text()
		case "componentId":
			b.ComponentID = p.text()
		case "spawnableClassPath":
			b.ClassPath = p.text()
		case "bindingPath":
			b.Path = p.text()
		case "bRebindable":
			b.Rebindable = p.flag()
		case "editor":
			p.bindingEditor(&b)
		}
	})
	return b
}

func (p *pass) track() *doc.Track {
	p.marks.track(p.nextOffset())
	t := &doc.Track{}
	t.Unknown = p.owner(trackMembers, func(name string) {
		switch name {
		case "trackId":
			t.ID = p.text()
		case "displayName":
			t.Name = p.text()
		case "trackType":
			t.Type = readEnum(&p.reader, doc.TrackTypes())
		case "bindingId":
			t.BindingID = p.text()
		case "propertyPath":
			t.Path = p.text()
		case "bMuted":
			t.Muted = p.flag()
		case "bLocked":
			t.Locked = p.flag()
		case "bRebindable":
			t.Rebindable = p.flag()
		case "keyframes":
			p.keyframes(t)
		case "editor":
			p.object(name, trackEditorMembers, func(name string) { readField(&p.reader, fields.Track.Part, fields.TrackEditor, name, t) })
		}
	})
	return t
}

func (p *pass) spec() (s doc.Spec) {
	p.marks.spec(p.nextOffset())
	nullPoint := int64(-1)
	point := func() doc.Point {
		at := p.nextOffset()
		xy, present := p.triple(vectorMembers[:2])
		if !present {
			nullPoint = at
		}
		return doc.Point{X: xy[0], Y: xy[1]}
	}
	s.Unknown = p.owner(specMembers, func(name string) {
		switch name {
		case "interpolationId":
			s.ID = p.text()
		case "propertyPath":
			s.Path = p.text()
		case "mode":
			s.Mode = readEnum(&p.reader, doc.Modes())
		case "controlPoint1":
			s.P1 = point()
		case "controlPoint2":
			s.P2 = point()
		case "customCurveId":
			s.CurveID = p.text()
		case "editor":
			p.object(name, nil, nil)
		}
	})
	if nullPoint >= 0 && s.Mode == doc.ModeCubicBezier {
		p.failAt(nullPoint, "a CubicBezier spec has null where a control point should be")
	}
	return s
}
