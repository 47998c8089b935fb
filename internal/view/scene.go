package view

import "cueline/internal/pose"

// posing is the document arranged for posing, kept until the document or a model changes.
type posing struct {
	models pose.Models
	poser  *pose.Poser
}

// SetModels says where models come from. Call it again when one has loaded or changed.
func (d *EditorContext) SetModels(models pose.Models) { d.posing = posing{models: models} }

// Poser returns the poser of the document as it shows now, a drag in progress included.
func (d *EditorContext) Poser() *pose.Poser {
	switch p := d.Session.Program(); {
	case d.posing.poser == nil:
		d.posing.poser = pose.Compile(p, d.posing.models).Poser()
	case d.posing.poser.Scene().Program() != p:
		d.posing.poser = d.posing.poser.For(d.posing.poser.Scene().Update(p))
	}
	return d.posing.poser
}

// Scene returns the scene of Poser.
func (d *EditorContext) Scene() *pose.Scene { return d.Poser().Scene() }

// Time returns the moment at the playhead, whether the scene plays or the edit.
func (d *EditorContext) Time() pose.Time { return d.Session.Transport().Time() }
