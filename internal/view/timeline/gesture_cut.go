package timeline

import (
	"cueline/doc"
	"cueline/internal/view"
)

// dragCut moves a camera cut, or once there are shots, the part of the scene that one shows.
func dragCut(t *Timeline, p *probe) *view.Target {
	if p.zone != onShots {
		return nil
	}
	if add, ok := addShotButton(t); ok && add.Find(p.Pointer) != nil {
		return add.Find(p.Pointer)
	}
	if t.editor.Session.Document().HasEdit() {
		return shotRow(t).Find(p.Pointer)
	}
	for _, shot := range t.editor.Scene().Cuts() {
		if shot.Start > 0 && p.near(t, shot.Start) {
			cut := keyHit{keys: doc.NewKeySet(shot.Key), lead: shot.Key, frame: shot.Start}
			return &view.Target{
				Feedback: view.Feedback{Cursor: view.Sideways, Tip: "Cut to " + shot.Label},
				Press:    func(p view.Pointer) *view.Drag { return pressKey(t, p, cut) },
			}
		}
	}
	return nil
}
