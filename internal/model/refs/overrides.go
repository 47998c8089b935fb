package refs

import "cueline/doc"

// overrides rewrites the bindings that a list of overrides names.
func (w Rewriter) overrides(list *[]doc.Override, r Ref) bool {
	r.Role, r.Weak = Override, true
	return len(*list) > 0 && each(list, func(_ int, o *doc.Override) bool { return w.visit(r, &o.BindingID) })
}

// overriddenSources rewrites the files that a clip plays for some characters.
func (w Rewriter) overriddenSources(list *[]doc.Override, r Ref) bool {
	r.Role = ClipSource
	return len(*list) > 0 && each(list, func(_ int, o *doc.Override) bool {
		file := o.Value.Text()
		if o.Member != "source" || !w.visit(r, &file) {
			return false
		}
		o.Value = doc.StringValue(file)
		return true
	})
}

func (w Rewriter) bindingOverrides(b *doc.Binding) bool {
	if w.Roles&(Override|ClipSource) == 0 {
		return false
	}
	ref := func(item int, id string) Ref {
		return Ref{User: User{ID: b.ID, ItemID: id}, BindingID: b.ID, Item: item}
	}
	clips := len(b.Clips) > 0 && each(&b.Clips, func(i int, c *doc.Clip) bool {
		sources := w.overriddenSources(&c.Overrides, ref(i, c.ID))
		return w.overrides(&c.Overrides, ref(i, c.ID)) || sources
	})
	rigs := len(b.Rigs) > 0 && each(&b.Rigs, func(i int, r *doc.Rig) bool { return w.overrides(&r.Overrides, ref(i, r.ID)) })
	return w.overrides(&b.Overrides, ref(0, "restPose")) || clips || rigs
}

func (w Rewriter) keyOverrides(t *doc.Track) *doc.Track {
	if w.Roles&Override == 0 {
		return t
	}
	out := t
	for i, k := range t.Keys.All() {
		if k.Extra == nil {
			continue
		}
		if list := k.Overrides(); w.overrides(&list, Ref{User: User{ID: t.ID, ItemID: k.ID}, BindingID: t.BindingID, Item: i}) {
			out = out.WithKeys(out.Keys.Splice(i, i+1, []doc.Keyframe{k.WithOverrides(list)}))
		}
	}
	return out
}
