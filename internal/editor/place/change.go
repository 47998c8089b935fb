package place

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// Change gathers the edits of one step of a gesture.
type Change struct {
	s *Subject
	d *doc.Document
	// done says what was set, and remarks what a rig also affects.
	done, remarks []string
	// overruled is what a rig prevented. It fails the change only if nothing else came of it.
	err, overruled error
}

// Edit returns d with the changes that a step asks for, and a sentence on what they were.
func (s *Subject) Edit(d *doc.Document, step func(c *Change)) (_ *doc.Document, status string, _ error) {
	c := &Change{s: s, d: d}
	step(c)
	if c.d == d {
		c.err = cmp.Or(c.err, c.overruled)
	} else if c.overruled != nil {
		c.remarks = append(c.remarks, "But "+c.overruled.Error())
	}
	if c.err != nil {
		return nil, "", c.err
	}
	if said := slices.Concat(c.done, c.remarks); len(said) > 0 {
		status = strings.Join(said, ". ") + "."
	}
	return c.d, status, nil
}

func (c *Change) fail(format string, values ...any) {
	c.err = cmp.Or(c.err, fmt.Errorf(format, values...))
}

// tracks returns those that drive a property. It fails the change if another is meant to, whose keys would not show.
func (c *Change) tracks(path, label string) (property pose.PropertyTracks, driven bool) {
	property = c.s.poser.Scene().PropertyTracks(c.s.index, path)
	driving, id := slices.Collect(property.Tracks()), c.s.Binding().ID
	for i, t := range c.s.document().Tracks {
		if t.BindingID == id && t.Path == path && !slices.Contains(driving, i) && (t.Channel != "" || len(driving) == 0) {
			c.fail("the %s track of %s is muted or has an error", label, kinds.BindingName(c.s.Binding().ID))
		}
	}
	return property, len(driving) > 0
}

// frame returns the playhead's frame on the clock of a property's tracks.
func (c *Change) frame(property pose.PropertyTracks) int {
	for i := range property.Tracks() {
		if c.s.document().Tracks[i].OnEdit {
			return int(math.Round(c.s.time.Edit))
		}
	}
	return int(math.Round(c.s.time.Scene))
}

func (c *Change) key(path string, k edit.Keying) {
	k.Smooth = c.s.Smooth
	if c.err == nil {
		c.d, _, c.err = edit.KeyProperty(c.d, c.s.Binding().ID, path, k)
	}
}

func (c *Change) binding(change func(b *doc.Binding)) {
	if c.err == nil {
		b := c.d.Bindings[c.s.index]
		change(&b)
		c.d, c.err = edit.UpdateBinding(c.d, c.s.index, b)
	}
}

const howToAnimate = "To animate it, choose Key > Key Pose"

// property sets the channels of a part of the pose that differ from what they were.
func (c *Change) property(kind *kinds.Track, from, to doc.Value) {
	if from == to {
		return
	}
	if !to.Finite() {
		c.fail("the %s of %s cannot be that large", kind.Label, kinds.BindingName(c.s.Binding().ID))
	}
	property, driven := c.tracks(kind.Path, kind.Label)
	k, rest := edit.Keying{Frame: c.frame(property), Value: to}, kinds.Rest(c.s.Binding(), kind.Path)
	resting, keys := rest.Channels(), false
	for channel := range to.Type().ChannelCount() {
		track := property.Channels[channel]
		if track == pose.None {
			track = property.Whole
		}
		switch {
		case from.Channels()[channel] == to.Channels()[channel]:
			k.Spared[channel] = true
		case track == pose.None && (!driven || !c.s.AutoKey):
			k.Spared[channel], resting[channel] = true, to.Channels()[channel]
		case !c.s.AutoKey && !c.hasKey(track, k.Frame):
			c.fail("the %s of %s is animated, and has no key on frame %d: switch Auto-key on, or go to a key",
				kind.Label, kinds.BindingName(c.s.Binding().ID), k.Frame)
		default:
			keys = true
		}
	}
	where := "at rest"
	if resting != rest.Channels() {
		c.rest(kind, rest.WithChannels(resting))
		if c.s.AutoKey && kind != kinds.Scale && !slices.Contains(c.remarks, howToAnimate) {
			c.remarks = append(c.remarks, howToAnimate)
		}
	}
	if keys {
		c.key(kind.Path, k)
		where = c.keyedOn(property)
	}
	c.done = append(c.done, fmt.Sprintf("%s %s: %s", kind.Label, where, numbers(to)))
}

// keyedOn names the frame that a key at the playhead goes on.
func (c *Change) keyedOn(property pose.PropertyTracks) string {
	d, frame := c.s.document(), c.frame(property)
	for i := range property.Tracks() {
		if looped := edit.KeyedFrame(d, d.Tracks[i], frame); looped != frame {
			return fmt.Sprintf("keyed on frame %d of its loop", looped)
		}
	}
	return "keyed on frame " + strconv.Itoa(frame)
}

func (c *Change) hasKey(track, frame int) bool {
	t := c.s.document().Tracks[track]
	_, found := t.Keys.Search(edit.KeyedFrame(c.s.document(), t, frame))
	return found
}

func (c *Change) rest(kind *kinds.Track, v doc.Value) {
	c.binding(func(b *doc.Binding) { setRestPose(b, kind, v) })
}

// Set gives a part of the pose, in the binding's own space, a value. Only the channels that differ change.
func (c *Change) Set(kind *kinds.Track, to doc.Value) {
	c.property(kind, c.s.poser.Value(c.s.index, kind.Path, c.s.time), to)
}

// number sets one of a rig's numbers: with a key if it has a track or may get one, and else on the rig.
func (c *Change) number(r *doc.Rig, member string, to float64, mayKey bool) {
	number, from, path := rigs.Of(r.Kind).Number(member), c.s.Number(r, member), doc.RigPropertyPath(r.ID, member)
	to = min(max(settled(from, to, 3), number.Min), number.Max)
	if to == from {
		return
	}
	if !doc.FloatValue(to).Finite() {
		c.fail("the %s of %s cannot be that large", number.Label, rigName(r))
	}
	where := ""
	if property, driven := c.tracks(path, number.Label); driven || mayKey {
		c.key(path, edit.Keying{Frame: c.frame(property), Value: doc.FloatValue(to)})
		where = " " + c.keyedOn(property)
	} else {
		c.rig(r, func(r *doc.Rig) { number.Set(r, to) })
	}
	c.done = append(c.done, fmt.Sprintf("%s%s: %s", number.Label, where, numbers(doc.FloatValue(to))))
}

func (c *Change) rig(r *doc.Rig, change func(r *doc.Rig)) {
	c.binding(func(b *doc.Binding) {
		b.Rigs = slices.Clone(b.Rigs)
		change(&b.Rigs[slices.IndexFunc(b.Rigs, func(other doc.Rig) bool { return other.ID == r.ID })])
	})
}

// KeyPose keys what places the binding, as it is, so that later changes are keys too. It passes over what a rig overrules.
func (c *Change) KeyPose() {
	s := c.s
	if r := s.Framer(); r != nil {
		c.keyFraming(r)
		if rigs.SetsDirection(r) {
			return
		}
	}
	for _, kind := range []*kinds.Track{kinds.Location, kinds.Rotation, kinds.FieldOfView} {
		if !s.Has(kind) || kind == kinds.Location && s.Mover() != nil || kind == kinds.Rotation && cmp.Or(s.Aimer(), s.facer()) != nil {
			continue
		}
		property, _ := c.tracks(kind.Path, kind.Label)
		c.key(kind.Path, edit.Keying{Frame: c.frame(property), Value: s.poser.Value(s.index, kind.Path, s.time)})
		c.done = append(c.done, kind.Label+" "+c.keyedOn(property))
	}
	if len(c.done) == 0 {
		c.err = errors.New(kinds.BindingName(s.Binding().ID) + " has no location or rotation of its own to key")
	}
}

func rigName(r *doc.Rig) string { return fmt.Sprintf("the %s rig %q", rigs.Of(r.Kind).Label, r.ID) }

func numbers(v doc.Value) string {
	var list []string
	for channel := range v.Type().ChannelCount() {
		list = append(list, strconv.FormatFloat(math.Round(v.Channels()[channel]*100)/100+0, 'f', -1, 64))
	}
	return strings.Join(list, ", ")
}
