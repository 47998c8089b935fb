package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"cueline/internal/gltf/asset"
)

// source is the data of one track, checked but not yet read.
type source struct {
	subject
	channel   int
	morphName string

	mode           asset.Interpolation
	timeline       *timeline
	values         func() ([]float32, error)
	offset, stride int
}

// subject is what a track drives.
type subject struct {
	node     int
	property property
	morph    int
}

// allMorphs is the morph of a channel that drives every weight of its node.
const allMorphs = -1

// channelReader finds the sources of an animation.
type channelReader struct {
	*importer
	driven     map[subject]bool
	byInput    map[asset.Whole]*timeline
	morphNames map[asset.Whole][]string
	// Repeated channels count too, so that they cannot be used to waste time.
	keys, tracks int64
}

// readChannels checks every channel and the limits, before any key is read.
func (im *importer) readChannels() error {
	r := channelReader{
		importer: im, driven: map[subject]bool{}, byInput: map[asset.Whole]*timeline{}, morphNames: map[asset.Whole][]string{},
	}
	for i, channel := range im.animation.Channels {
		subjects, err := r.subjects(i, channel.Target)
		for j := 0; err == nil && j < len(subjects); j++ {
			err = r.read(i, subjects[j])
		}
		if err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
	}
	return nil
}

var (
	nodePointer = regexp.MustCompile(`^/nodes/(\d{1,9})/(translation|rotation|scale|weights|weights/(\d{1,9})|` +
		asset.VisiblePointer + `)$`)
	cameraPointer = regexp.MustCompile(`^/cameras/(\d{1,9})/perspective/yfov$`)
	nodeChannels  = map[string]property{"translation": location, "rotation": rotation, "scale": scale, "weights": morphWeight}
)

// subjects returns what a channel drives: nothing if it must be skipped, and
// several where nodes share a camera.
func (r *channelReader) subjects(channel int, target asset.Target) ([]subject, error) {
	pointer := target.Extensions.Pointer.Path
	p, known := nodeChannels[target.Path]
	node, morph := target.Node, allMorphs
	if match := cameraPointer.FindStringSubmatch(pointer); match != nil {
		var subjects []subject
		for _, node := range r.cameraNodes[asset.Whole(digits(match[1]))] {
			subjects = append(subjects, subject{node, fieldOfView, allMorphs})
		}
		if subjects == nil {
			r.notes.add("skipped channels of cameras that no node holds", quoted(pointer))
		}
		return subjects, nil
	}
	if match := nodePointer.FindStringSubmatch(pointer); match != nil {
		node, p, known = new(asset.Whole(digits(match[1]))), nodeChannels[match[2]], true
		if match[3] != "" {
			p, morph = morphWeight, digits(match[3])
		} else if match[2] == asset.VisiblePointer {
			p = visibility
		}
	}
	switch {
	case !known:
		r.notes.add("skipped channels that drive what a sequence does not", quoted(cmp.Or(pointer, target.Path)))
	case node == nil:
		r.notes.add("skipped channels that name no node", strconv.Itoa(channel))
	case *node >= asset.Whole(len(r.bindings)):
		return nil, fmt.Errorf("node %d does not exist", *node)
	default:
		return []subject{{int(*node), p, morph}}, nil
	}
	return nil, nil
}

// digits reads what a pattern has found to be a short run of digits.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// read adds the sources that a channel gives one subject.
func (r *channelReader) read(channel int, sub subject) error {
	s := source{subject: sub, channel: channel, stride: properties[sub.property].width}
	output, err := r.readSampler(&s)
	if err != nil {
		return err
	}
	keys := s.timeline.input.Count
	elements, tracks := keys, int64(1)
	if s.mode == asset.CubicSpline {
		elements *= 3
	}
	interleaved := sub.property == morphWeight && sub.morph == allMorphs
	targets, names := r.morphTargets(sub)
	if interleaved {
		tracks = cmp.Or(targets, max(output.Count/elements, 1))
	}
	if tracks > maxTracks-r.tracks {
		return errors.New("the animation has more tracks than the limit of 200,000")
	}
	if keys > (maxKeys-r.keys)/tracks {
		return errors.New("the animation has more keys than the limit of 10 million")
	}
	r.tracks, r.keys = r.tracks+tracks, r.keys+keys*tracks
	if output.Count != elements*tracks {
		return fmt.Errorf("accessor %d has %d values, where %d %s keys need %d", output.Index, output.Count, keys, s.mode, elements*tracks)
	}
	s.values = output.Read
	if interleaved {
		s.values, s.stride = sync.OnceValues(output.Read), int(tracks)
	}
	for s.offset = range int(tracks) {
		if interleaved {
			s.morph = s.offset
		}
		s.morphName = ""
		if s.morph >= 0 && s.morph < len(names) {
			s.morphName = names[s.morph]
		}
		if r.driven[s.subject] {
			r.notes.add("skipped channels that repeat an earlier one's target", strconv.Itoa(channel))
			continue
		}
		r.driven[s.subject] = true
		r.sources = append(r.sources, s)
	}
	return nil
}

// readSampler gives s its mode and timeline, and returns its values' accessor.
func (r *channelReader) readSampler(s *source) (*asset.List, error) {
	index := r.animation.Channels[s.channel].Sampler
	if index == nil {
		return nil, errors.New("names no sampler")
	}
	if *index >= asset.Whole(len(r.animation.Samplers)) {
		return nil, fmt.Errorf("sampler %d does not exist", *index)
	}
	sampler := r.animation.Samplers[*index]
	if sampler.Input == nil || sampler.Output == nil {
		return nil, fmt.Errorf("sampler %d lacks its input or its output", *index)
	}
	s.mode = cmp.Or(sampler.Interpolation, asset.Linear)
	switch s.mode {
	case asset.Step, asset.Linear, asset.CubicSpline:
	default:
		return nil, fmt.Errorf("sampler %d has the unknown interpolation %s", *index, quoted(string(s.mode)))
	}
	if s.property == visibility { // a flag has nothing between its values
		if s.mode == asset.CubicSpline {
			return nil, fmt.Errorf("sampler %d is a CUBICSPLINE, where visibility needs STEP", *index)
		}
		s.mode = asset.Step
	}
	s.timeline = r.byInput[*sampler.Input]
	if s.timeline == nil {
		input, err := r.file.List(*sampler.Input, 1)
		if err != nil {
			return nil, err
		}
		s.timeline = &timeline{input: input}
		r.byInput[*sampler.Input], r.timelines = s.timeline, append(r.timelines, s.timeline)
	}
	return r.file.List(*sampler.Output, properties[s.property].width)
}

// morphTargets returns how many targets the subject's mesh has, or 0 if the file
// does not say, and their names.
func (r *channelReader) morphTargets(sub subject) (int64, []string) {
	index := r.file.Nodes[sub.node].Mesh
	if sub.property != morphWeight || index == nil || *index >= asset.Whole(len(r.file.Meshes)) {
		return 0, nil
	}
	mesh := &r.file.Meshes[*index]
	if _, known := r.morphNames[*index]; !known {
		r.morphNames[*index] = mesh.TargetNames()
	}
	if len(mesh.Primitives) == 0 {
		return 0, r.morphNames[*index]
	}
	return int64(len(mesh.Primitives[0].Targets)), r.morphNames[*index]
}
