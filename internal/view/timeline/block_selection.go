package timeline

import (
	"maps"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
)

// selectWithClips selects keys and clips together.
func (t *Timeline) selectWithClips(keys edit.Selection, lead doc.KeyRef, clips edit.ClipSet) {
	t.applySelection(keys, lead)
	t.editor.InspectLine()
	if len(clips) > 0 {
		t.editor.Session.Blocks().SelectClips(clips, edit.ClipRef{})
	}
}

// SelectBetween selects the keys from one frame to another, and the clips and lines that start there.
// The curve editor takes clips only while one is selected, or where it shows no track.
func (t *Timeline) SelectBetween(first, last int) {
	s := t.editor.Session
	d, sel, clips := s.Document(), s.Selection(), edit.ClipSet{}
	everyone := t.DopeSheet || len(sel.Shown) == 0
	for i, b := range d.Bindings {
		for _, c := range b.Clips {
			if c.StartFrame >= first && c.StartFrame <= last && t.editor.Rows.ListsClips(i) &&
				(everyone || len(sel.Clips) > 0 && i == sel.Binding) {
				clips[edit.ClipRef{BindingID: b.ID, ID: c.ID}] = true
			}
		}
	}
	t.Select(session.KeysBetween(d, first, last, t.Includes))
	if len(clips) > 0 {
		s.Blocks().SelectClips(clips, edit.ClipRef{})
	}
}

// extendingClips returns the Extend of a clip's block.
func extendingClips(t *Timeline, ref edit.ClipRef) func(block.Extension) {
	return func(how block.Extension) {
		s := t.editor.Session
		clips := edit.ClipSet{ref: true}
		maps.Copy(clips, s.Selection().Clips)
		if how == block.Exclude {
			delete(clips, ref)
		}
		s.Blocks().SelectClips(clips, ref)
	}
}

// extendingKeys returns the Extend of a block that represents some keys.
func extendingKeys(t *Timeline, keys doc.KeySet, lead doc.KeyRef) func(block.Extension) {
	return func(how block.Extension) {
		s := t.editor.Session
		selected := s.Keys().Selected().With(keys)
		if how == block.Exclude {
			own := edit.BlocksOf(s.Document(), nil, edit.Selection{keys, keys, keys})
			selected = selected.Without(own.AllKeys(s.Document()).Keys())
		}
		t.selectWithClips(selected, lead, s.Selection().Clips)
	}
}

// touchedBlocks adds the clips of a lane that play between two frames, and the key of a line or a sound that plays on the first.
func touchedBlocks(t *Timeline, l lane, low, high float64, clips edit.ClipSet, keys doc.KeySet) {
	s := t.editor.Session
	if l.Kind == rows.Clips {
		for _, c := range clipsBetween(t, l, low, high) {
			clips[edit.ClipRef{BindingID: s.Document().Bindings[l.Binding].ID, ID: c.ID}] = true
		}
	}
	if l.Kind != rows.Property || l.Track() == session.None {
		return
	}
	track := s.Program().Track(l.Track())
	first, _ := keysBetween(track, low, high)
	if first == 0 || track.Source().Keys.At(first-1).Value.Text() == "" {
		return
	}
	ref := refOf(track, first-1)
	switch kinds.Of(track.Source()) {
	case kinds.Subtitle:
		keys.Add(ref)
	case kinds.Sound:
		if cue, ok := cueOf(t, ref, int(track.KeyFrame(first-1))); ok && cue.End > low {
			keys.Add(ref)
		}
	}
}
