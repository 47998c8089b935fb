package viewport

import (
	"cmp"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/place"
	"cueline/internal/editor/posing"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view"
	"cueline/internal/view/words"
)

// wholeFrame stops playback, and returns the whole frame at the playhead.
func (v *View) wholeFrame() pose.Time {
	v.editor.Session.Transport().Pause()
	t := v.editor.Time()
	t.Scene, t.Edit = math.Round(t.Scene), math.Round(t.Edit)
	return t
}

// subjectNow grabs a binding on the whole frame at the playhead.
func (v *View) subjectNow(binding int) *place.Subject { return v.subjectAt(binding, v.wholeFrame()) }

func (v *View) subjectAt(binding int, t pose.Time) *place.Subject {
	s := place.Take(v.editor.Poser(), binding, t)
	s.AutoKey, s.Smooth = v.AutoKey(), v.editor.Session.SmoothKeys
	return s
}

// editing returns a drag that previews a change of a subject at each move, and commits it as one step.
// The step returns the readout.
func (v *View) editing(label string, subject *place.Subject, step func(p view.Pointer, c *place.Change) string) *view.Drag {
	return v.previewing(label, v.showNewTracks, func(p view.Pointer, d *doc.Document) (*doc.Document, string, error) {
		return subject.Edit(d, func(c *place.Change) { v.readout = readout{step(p, c), p.Point} })
	})
}

// previewing is editing for any edit that returns a status. It calls committed on release.
func (v *View) previewing(
	label string, committed func(), edit func(view.Pointer, *doc.Document) (*doc.Document, string, error),
) *view.Drag {
	var refusal error
	var status string
	s := v.editor.Session
	return &view.Drag{
		Move: func(p view.Pointer) {
			refusal = s.Preview(session.Plain(func(d *doc.Document) (out *doc.Document, err error) {
				out, status, err = edit(p, d)
				return out, err
			}))
			if refusal != nil {
				status, v.readout = words.Sentence(refusal.Error()), readout{}
			}
			v.editor.Host.SetStatus(status)
		},
		Drop: func(view.Pointer) {
			err := cmp.Or(s.Commit(label), refusal)
			committed()
			v.editor.Host.SetStatus(status)
			v.report(err)
		},
		Done: func() { v.readout = readout{} },
	}
}

// apply makes a change of a subject as one step, and says what it was.
func (v *View) apply(label string, subject *place.Subject, step func(c *place.Change)) error {
	return v.commit(label, v.showNewTracks, func(d *doc.Document) (*doc.Document, string, error) { return subject.Edit(d, step) })
}

// commit is apply for any edit that returns a status. It calls committed if that succeeds.
func (v *View) commit(label string, committed func(), edit func(*doc.Document) (*doc.Document, string, error)) error {
	var status string
	err := v.editor.Session.Change(label, func(d *doc.Document) (out *doc.Document, err error) {
		out, status, err = edit(d)
		return out, err
	})
	if err == nil {
		committed()
		v.editor.Host.SetStatus(status)
	}
	return err
}

// report shows an error; with none it leaves what was said.
func (v *View) report(err error) {
	if err != nil {
		v.editor.Host.Report(err)
	}
}

// showNewTracks keeps all of a selected binding's tracks shown after a key has split or added some.
func (v *View) showNewTracks() {
	s := v.editor.Session
	sel := s.Selection()
	if sel.Subject != engine.PartBinding || sel.Binding == session.None {
		return
	}
	s.ShowTracks(v.editor.Rows.TracksOf(sel.Binding))
}

// selectRig selects a rig of the selected binding, unless one of its tracks is being worked on. No id leaves a rig for its binding.
func (v *View) selectRig(id string) {
	s := v.editor.Session
	switch inUse := s.RigInUse(); {
	case v.selected() == session.None:
	case id == "" && s.SelectedRig() != session.None:
		s.SelectBinding(v.selected())
	case id != "" && (inUse == session.None || s.Document().Bindings[v.selected()].Rigs[inUse].ID != id):
		s.SelectRig(v.selected(), id)
	}
}

// KeyPose keys the camera that is looked through, or else the selected binding, where it is. With a joint selected it keys the joints.
func (v *View) KeyPose() error {
	if node := v.jointNode(); node != pose.None {
		return v.ChangePose("Key pose", func(ch *posing.Change) { ch.KeyPose(node) })
	}
	i := v.selected()
	if flown := v.viewer(); flown != pose.None {
		i = flown
	}
	if i == session.None {
		return session.ErrNoBinding
	}
	return v.apply("Key pose", v.subjectNow(i), (*place.Change).KeyPose)
}
