package clipboard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/lipsync"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
	"cueline/internal/model/override"
	"cueline/internal/model/refs"
)

// This file fits what was copied from one character to another.

// handedOver returns the blocks of one binding as another's. The two change places, so that an override or a
// rig that named the other names the first.
func handedOver(d, copied *doc.Document, from, to string) *doc.Document {
	if from == to {
		return copied
	}
	swap := map[string]string{from: to, to: from}
	out := refs.Renaming(refs.Bindings, swap).Document(copied)
	out.Bindings, out.Tracks = slices.Clone(out.Bindings), slices.Clone(out.Tracks)
	for i, b := range out.Bindings {
		out.Bindings[i].ID = cmp.Or(swap[b.ID], b.ID)
	}
	// With ids that the sequence lacks, the tracks are matched by their properties.
	ids := naming.TrackIDs(d)
	for i, t := range out.Tracks {
		out.Tracks[i] = t.WithKeys(t.Keys)
		out.Tracks[i].ID = ids.Take(strings.Replace(t.ID, naming.LastPart(from), naming.LastPart(to), 1))
	}
	return out
}

// withoutForeignOverrides drops the overrides for whoever plays a binding that is in neither document.
func withoutForeignOverrides(d, copied *doc.Document) (*doc.Document, error) {
	return override.Remove(copied, slices.DeleteFunc(override.All(copied), func(e override.Entry) bool {
		return e.BindingID == "" || d.BindingIndex(e.BindingID) >= 0 || copied.BindingIndex(e.BindingID) >= 0
	})...)
}

// retargeted returns a clip of one model as a binding plays it. If its own model lacks the animation, it plays that of the first.
func (p *pasting) retargeted(c doc.Clip, fromModel string, binding int) (doc.Clip, error) {
	b := &p.d.Bindings[binding]
	switch b.Model {
	case fromModel:
		return c, nil
	case "":
		return c, errors.New("it has no model")
	}
	model := p.Stage.Scene.Model(binding)
	if model == nil {
		return c, errors.New("its model is still loading, or cannot be read")
	}
	if c.Source == "" && model.Animation(c.Animation) == nil {
		c.Source = fromModel
	} else if c.Source == b.Model {
		c.Source = ""
	}
	source, err := p.Stage.Model(c.Source)
	if err == nil && source != nil && source.Animation(c.Animation) != nil {
		err = model.CheckRetarget(source.Animation(c.Animation))
	}
	if _, found := model.Node(c.MaskNode); err != nil || found || c.MaskNode == "" {
		return c, err
	}
	if from, _ := p.Stage.Model(fromModel); from != nil {
		if node, found := from.Node(c.MaskNode); found {
			if role, hasRole := from.Roles().Role(node); hasRole {
				c.MaskNode = role.Ref()
			}
		}
	}
	if _, found := model.Node(c.MaskNode); !found {
		return c, fmt.Errorf("its model has no joint like %s, which is the clip's mask", c.MaskNode)
	}
	return c, nil
}

// lipSyncs returns the lip sync that was copied with the lines, for the lines that were written of them.
func (p *pasting) lipSyncs(written []edit.Line) (syncs []edit.LipSync) {
	tracksOf := map[string][]*doc.Track{}
	for _, t := range p.copied.Tracks {
		tracksOf[t.BindingID] = append(tracksOf[t.BindingID], t)
	}
	specs := engine.NewResolver(p.copied)
	for i, keys := range edit.LipSyncKeys(p.copied, p.blocks.Lines...) {
		var tracks []*doc.Track
		for _, t := range tracksOf[written[i].BindingID] {
			var list []doc.Keyframe
			for _, k := range t.Keys.Among(keys[t.ID]) {
				if frame := p.at(k.Frame); frame >= 0 && (list == nil || frame > list[len(list)-1].Frame) {
					list = append(list, doc.Keyframe{ID: k.ID, Frame: frame, Value: k.Value, Tangents: k.Tangents})
				} else if list != nil {
					list[len(list)-1].Value = k.Value // so that at a lower frame rate the mouth still closes
				}
			}
			if len(list) > 1 {
				tracks = append(tracks, t.WithKeys(doc.NewKeys(list...)))
			}
		}
		if tracks != nil {
			syncs = append(syncs, edit.LipSync{Line: written[i], Tracks: p.onMouthOf(written[i].BindingID, specs, tracks)})
		}
	}
	return syncs
}

// onMouthOf returns the keys that move a speaker's mouth as some tracks moved that of the model they were copied from.
func (p *pasting) onMouthOf(speaker string, specs *engine.Resolver, tracks []*doc.Track) (mouth []edit.MouthTrack) {
	source, _ := p.copied.FindBinding(speaker)
	b, _ := p.d.FindBinding(speaker)
	from, _ := p.Stage.Model(source.Model)
	to, _ := p.Stage.Model(b.Model)
	plays := func(t *doc.Track) bool {
		name, isMorph := kinds.Morph.NameIn(t.Path)
		return source.Model == b.Model || isMorph && to != nil && to.MorphWeights(name) != nil
	}
	if from != nil && to != nil {
		if mouth, _ = lipsync.Transfer(specs, tracks, from, to, plays); mouth != nil {
			return slices.DeleteFunc(mouth, func(t edit.MouthTrack) bool { return len(t.Keys) < 2 })
		}
	}
	for _, t := range tracks {
		if plays(t) {
			template := edit.Template{Name: t.Name, Type: t.Type, Path: t.Path, ValueType: t.ValueType()}
			mouth = append(mouth, edit.MouthTrack{Template: template, Keys: t.Keys.Slice()})
		}
	}
	note := "The lip sync was left out, since " + kinds.BindingName(b.ID) + " has no such mouth."
	if mouth == nil && !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
	return mouth
}
