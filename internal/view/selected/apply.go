package selected

import (
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view"
)

// Apply makes an edit that may split or join tracks, and keeps their properties on the canvas.
func Apply(editor *view.EditorContext, step string, change session.Edit) error {
	before, sel := editor.Session.Committed(), editor.Session.Selection()
	err := editor.Session.Apply(step, change)
	if err == nil {
		ShowSuccessors(editor, before, sel)
	}
	return err
}

// ShowSuccessors shows the tracks that have taken the place of those which a selection showed in an earlier document.
func ShowSuccessors(editor *view.EditorContext, before *doc.Document, sel session.Selection) {
	s := editor.Session
	known, properties := map[string]bool{}, map[[2]string]bool{}
	for _, t := range before.Tracks {
		known[t.ID] = true
		if sel.Shown[t.ID] {
			properties[[2]string{t.BindingID, t.Path}] = true
		}
	}
	var tracks []int
	now, missing := s.Selection(), false
	for i, t := range s.Document().Tracks {
		arrived := !known[t.ID] && !t.Muted && properties[[2]string{t.BindingID, t.Path}]
		hidden := editor.Rows.Channels.Hides(t)
		missing = missing || arrived && hidden == now.Shown[t.ID]
		if arrived && !hidden || !arrived && now.Shown[t.ID] {
			tracks = append(tracks, i)
		}
	}
	if !missing || len(tracks) == 0 {
		return
	}
	if lead := slices.Index(tracks, now.Track); lead > 0 {
		tracks[0], tracks[lead] = tracks[lead], tracks[0]
	}
	binding := session.None
	if sel.Subject == engine.PartBinding {
		binding = s.Document().BindingIndex(s.Document().Tracks[tracks[0]].BindingID)
	}
	s.SelectTracks(tracks, binding)
}
