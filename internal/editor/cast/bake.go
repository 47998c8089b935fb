package cast

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// BakedWith returns the positions of the rigs that baking one takes: it and all that act before it, whose
// work it builds on. Attaches act first, and go together. So do the rigs that act on joints, apart from all others.
func BakedWith(b *doc.Binding, rig int) []int {
	moving := Moving(b)
	if actsOnJoints(&b.Rigs[rig]) {
		return slices.DeleteFunc(moving, func(i int) bool { return !actsOnJoints(&b.Rigs[i]) })
	}
	earlier := slices.DeleteFunc(moving[:slices.Index(moving, rig)+1], func(i int) bool { return actsOnJoints(&b.Rigs[i]) })
	return slices.Concat(Attaches(b), earlier)
}

func actsOnJoints(r *doc.Rig) bool { return rigs.Of(r.Kind).Stage == rigs.JointStage }

// Bake replaces the rigs of BakedWith by keys, within the sequence's tolerance. The result tells how near they are.
func Bake(ctx context.Context, d *doc.Document, models pose.Models, binding, rig int) (*doc.Document, *bake.Result, error) {
	b := d.Bindings[binding]
	if actsOnJoints(&b.Rigs[rig]) {
		return nil, nil, errors.New("only a rig that moves the whole binding can be baked")
	}
	baked := slices.Sorted(slices.Values(BakedWith(&b, rig)))
	part, err := needed(d, binding, baked)
	if err != nil {
		return nil, nil, err
	}
	onFrames := doc.ExportSettings{Space: doc.SpaceLocal, Tolerance: d.Export.Tolerance, Oversample: 1}
	result, err := bake.ExportScene(ctx, (*public.Scene)(pose.Compile(engine.Compile(part), models)), onFrames)
	if invalid, ok := errors.AsType[*bake.InvalidError](err); ok {
		return nil, nil, fmt.Errorf("%s depends on something with errors; fix the %d that the problems panel lists for it first",
			kinds.BindingName(b.ID), invalid.Report.Errors())
	} else if missing, ok := errors.AsType[*bake.MissingError](err); ok {
		return nil, nil, errors.New(missing.Message)
	} else if err != nil {
		return nil, nil, err
	}
	// A holder resizes and hides a binding.
	held := len(Attaches(&b)) > 0
	zooms := slices.ContainsFunc(baked, func(i int) bool { return b.Rigs[i].Zoom })
	deforms := slices.ContainsFunc(baked, func(i int) bool { return rigs.Of(b.Rigs[i].Kind).Effect == rigs.Deforms })
	replaced := func(t *doc.Track) bool {
		kind := kinds.Of(t)
		return t.BindingID == b.ID && !t.Muted && (kind == kinds.Location || kind == kinds.Rotation || zooms && kind == kinds.FieldOfView ||
			(held || deforms) && kind == kinds.Scale || held && kind == kinds.Visibility)
	}
	keys := result.Document.Clone()
	keys.Tracks = slices.DeleteFunc(slices.Clone(keys.Tracks), func(t *doc.Track) bool { return !replaced(t) })
	result.Document = keys
	result.Exceeded = slices.DeleteFunc(result.Exceeded, func(e bake.Excess) bool { return keys.TrackIndex(e.TrackID) < 0 })
	if d, err = edit.DeleteTracks(d, trackPositions(d, replaced)); err != nil {
		return nil, nil, err
	}
	for _, i := range slices.Backward(baked) {
		if d, err = edit.DeleteRig(d, binding, i); err != nil {
			return nil, nil, err
		}
	}
	if d, err = change(d, binding, func(b *doc.Binding) { afterBake(b, held || deforms) }); err == nil {
		d = edit.AddTracks(d, keys, 0)
	}
	return d, result, err
}

// afterBake takes from a binding what its keys now hold.
func afterBake(b *doc.Binding, resized bool) {
	b.Clips = slices.Clone(b.Clips)
	for i := range b.Clips {
		if b.Clips[i].RootMotion == doc.RootCarry {
			b.Clips[i].RootMotion = doc.RootInPlace
		}
	}
	if resized && b.Rest != nil { // a scale of one has no track
		b.Rest = new(*b.Rest)
		b.Rest.Scale = doc.DefaultPose().Scale
	}
}

// needed returns the part of d that places a binding, with only those of its rigs, in the scene's own frames and axes.
func needed(d *doc.Document, binding int, kept []int) (part *doc.Document, err error) {
	part = unlocked(d)
	for i := range slices.Backward(d.Bindings[binding].Rigs) {
		if !slices.Contains(kept, i) {
			if part, err = edit.DeleteRig(part, binding, i); err != nil {
				return nil, err
			}
		}
	}
	users, wanted := map[string][]string{}, map[string]bool{}
	for r := range refs.All(part, refs.Parent|refs.Target) {
		users[r.BindingID] = append(users[r.BindingID], r.To)
	}
	for next := []string{d.Bindings[binding].ID}; len(next) > 0; next = next[1:] {
		if !wanted[next[0]] {
			wanted[next[0]], next = true, append(next, users[next[0]]...)
		}
	}
	part = &doc.Document{Sequence: part.Sequence, Specs: part.Specs, Curves: part.Curves, AspectRatio: part.AspectRatio}
	part.Bindings = slices.DeleteFunc(slices.Clone(part.Bindings), func(b doc.Binding) bool { return !wanted[b.ID] })
	for i := range part.Bindings { // focus places nothing, and its target may be left out
		part.Bindings[i].FocusBindingID = ""
	}
	moves := []*kinds.Track{kinds.Location, kinds.Rotation, kinds.Scale, kinds.FieldOfView,
		kinds.Visibility, kinds.RigNumber, kinds.JointRotation, kinds.JointLocation, kinds.JointScale}
	part.Tracks = slices.DeleteFunc(slices.Clone(part.Tracks), func(t *doc.Track) bool {
		return !wanted[t.BindingID] || !slices.Contains(moves, kinds.Of(t))
	})
	if i := slices.IndexFunc(part.Tracks, func(t *doc.Track) bool { return t.OnEdit && !t.Muted }); i >= 0 && d.HasEdit() {
		return nil, fmt.Errorf("%q follows the edit, which keys on the scene's frames cannot represent", part.Tracks[i].Label())
	}
	return part, nil
}

func unlocked(d *doc.Document) *doc.Document {
	d = d.Clone()
	d.Tracks = slices.Clone(d.Tracks)
	for i, t := range d.Tracks {
		if t.Locked {
			d.Tracks[i] = t.WithKeys(t.Keys)
			d.Tracks[i].Locked = false
		}
	}
	return d
}

func trackPositions(d *doc.Document, selected func(*doc.Track) bool) (positions []int) {
	for i, t := range d.Tracks {
		if selected(t) {
			positions = append(positions, i)
		}
	}
	return positions
}
