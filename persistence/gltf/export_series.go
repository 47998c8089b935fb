package gltf

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/persistence/gltf/internal/flatten"
)

// maxSamples bounds the memory of all series, at 460 MiB.
const maxSamples = 20_000_000

var errTooManyJoints = errors.New("the models' moving joints are over the limit of 5 million frames in all; export a shorter sequence")

// series holds a property on each quarter frame of the export, or once while it has not changed.
type series []doc.Channels

// record takes the value on a quarter frame. They must come in order.
func (ex *exporter) record(s *series, step, samples int, value doc.Channels) error {
	if len(*s) == 1 {
		if largestTurn(value, (*s)[0]) < 1e-4 {
			return nil
		}
		if ex.room -= samples; ex.room < 0 {
			return errTooManyJoints
		}
		*s = slices.Repeat(*s, samples)[:step]
	}
	*s = append(*s, value)
	return nil
}

// addSeries gives a binding a track of the series, unless that never changes, and returns its first value.
func (ex *exporter) addSeries(bindingID string, p property, s series, cuts []int) doc.Value {
	kind := properties[p].kind
	if len(s) > 1 {
		ex.addSampled(bindingID, p, kind.Path, s, cuts)
	}
	return kind.Default.WithChannels(s[0])
}

func (ex *exporter) addSampled(bindingID string, p property, path string, s series, cuts []int) {
	kind := properties[p].kind
	track := doc.NewTrack(bindingID+"."+path, "", kind.Type, bindingID, path,
		doc.Keyframe{Value: kind.Default.WithChannels(s[0])}, doc.Keyframe{Frame: ex.doc.Duration, Value: kind.Default.WithChannels(s[len(s)-1])})
	motion := &flatten.Motion{Cuts: cuts}
	if len(s) > 1 {
		motion.Spans = []flatten.Span{{Values: s}}
	}
	ex.addTrack(track, motion)
}
