package library

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

var properties = map[string]character.Property{
	"translation": character.Translation, "rotation": character.Rotation, "scale": character.Scale, "weights": character.Weights,
}

// widths gives the numbers in each element of a property's accessor.
var widths = [...]int{character.Translation: 3, character.Rotation: 4, character.Scale: 3, character.Weights: 1}

var interpolations = map[asset.Interpolation]character.Interpolation{
	"": character.Linear, asset.Linear: character.Linear, asset.Step: character.Step, asset.CubicSpline: character.CubicSpline,
}

func (r *reader) animation(model *character.Model, index int) error {
	from := &r.Animations[index]
	type subject struct {
		node     int
		property character.Property
	}
	driven := make(map[subject]bool, len(from.Channels))
	channels := make([]character.Channel, 0, len(from.Channels))
	for i := range from.Channels {
		target, property, known := targetOf(&from.Channels[i].Target)
		if !known {
			r.note("Animation of anything but a node's transform and morph targets is not played.")
			continue
		}
		node, err := item(r.indexOf, target, "node")
		if err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
		perKey := 1
		if property == character.Weights {
			perKey = len(model.Nodes[*node].Weights)
		}
		if perKey == 0 || driven[subject{*node, property}] {
			continue
		}
		driven[subject{*node, property}] = true
		c := character.Channel{Node: *node, Property: property}
		if err := r.keys(&c, from.Samplers, from.Channels[i].Sampler, perKey); err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
		channels = append(channels, c)
	}
	// A clip finds its animation by name, so each needs one of its own.
	name := cmp.Or(from.Name, fmt.Sprintf("Animation %d", index))
	if model.Animation(name) != nil {
		name = fmt.Sprintf("%s (%d)", name, index)
	}
	model.AddAnimation(name, channels)
	return nil
}

func targetOf(t *asset.Target) (node asset.Whole, property character.Property, known bool) {
	if t.Node != nil {
		property, known = properties[t.Path]
		return *t.Node, property, known
	}
	rest, ofNode := strings.CutPrefix(t.Extensions.Pointer.Path, "/nodes/")
	number, path, _ := strings.Cut(rest, "/")
	index, err := strconv.ParseUint(number, 10, 31)
	property, known = properties[path]
	return asset.Whole(index), property, known && ofNode && err == nil
}

// keys gives a channel the times and values of its sampler.
func (r *reader) keys(c *character.Channel, samplers []asset.Sampler, index *asset.Whole, perKey int) error {
	if index == nil {
		return errors.New("it has no sampler")
	}
	s, err := item(samplers, *index, "sampler")
	if err != nil {
		return err
	}
	if s.Input == nil || s.Output == nil {
		return fmt.Errorf("sampler %d lacks its input or its output", *index)
	}
	var known bool
	c.Interpolation, known = interpolations[s.Interpolation]
	if !known {
		return fmt.Errorf("sampler %d has the unknown interpolation %.20q", *index, s.Interpolation)
	}
	if c.Times, err = r.times.get(*s.Input, r.readTimes); err != nil {
		return err
	}
	key := valuesKey{*s.Output, c.Property, len(c.Times) * perKey, c.Interpolation == character.CubicSpline}
	c.Values, err = r.values.get(key, r.readValues)
	return err
}

func (r *reader) readTimes(accessor asset.Whole) ([]float32, error) {
	times, err := r.read(accessor, 1, anyCount)
	if err == nil && !slices.IsSorted(times) {
		return nil, fmt.Errorf("the times in accessor %d run backwards", accessor)
	}
	return times, err
}

type valuesKey struct {
	accessor asset.Whole
	property character.Property
	count    int
	sloped   bool
}

func (r *reader) readValues(key valuesKey) ([]float64, error) {
	if key.sloped {
		key.count *= 3
	}
	numbers, err := r.read(key.accessor, widths[key.property], key.count)
	if err != nil {
		return nil, err
	}
	values := widen(numbers)
	for v := range slices.Chunk(values, widths[key.property]) {
		switch key.property {
		case character.Translation:
			*(*[3]float64)(v) = vector(v, centimetres)
		case character.Scale:
			*(*[3]float64)(v) = scale(v)
		case character.Rotation:
			q := rotation(v)
			if !key.sloped {
				q = q.Normalize()
			}
			v[0], v[1], v[2], v[3] = q.V[0], q.V[1], q.V[2], q.W
		case character.Weights:
		}
	}
	return values, nil
}
