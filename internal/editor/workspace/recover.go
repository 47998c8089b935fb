package workspace

import (
	"cmp"
	"context"
	"strings"

	"cueline/engine"
	"cueline/internal/editor/diskfile"
	"cueline/internal/editor/recovery"
)

// OfferRecovery asks about each piece of work that a crash left, the newest first, or says that there is none.
func (w *Workspace) OfferRecovery() {
	w.findWork(func() { w.host.Notify(Notice{Kind: Status, Text: "No unsaved work is waiting to be recovered."}) })
}

func (w *Workspace) findWork(none func()) {
	w.enqueue(func() {
		var found []recovery.Orphan
		w.attempt("Looking for unsaved work", func(ctx context.Context) (err error) {
			found, err = recovery.Orphans(ctx, w.recoveryFolder)
			return err
		}, func() {
			w.withdraw(CrashedWork)
			w.orphans = found
			if len(found) == 0 {
				none()
			}
		})
	})
}

func (w *Workspace) offer(o recovery.Orphan) {
	fate := map[diskfile.Status]string{diskfile.Changed: ", which has changed since", diskfile.Deleted: ", which is gone"}[o.Original]
	lines := []string{
		"Cueline ended with unsaved changes to " + o.Name + ", last kept on " + o.Time.Local().Format("2 January at 15:04") + ".",
		"File: " + cmp.Or(o.Path, "none yet") + fate + ".",
		"",
		"Recovering opens the work as unsaved changes, and writes no file. Not Now keeps it for File > Recover Work and the next start.",
	}
	if o.Damage != nil {
		lines = append(lines, "The copy in "+o.File+" is damaged: "+o.Damage.Error())
	}
	q := Question{Topic: CrashedWork, Text: strings.Join(lines, "\n"), Choices: []Choice{Discard, NotNow, Recover}, Default: Recover}
	w.ask(q, func(choice Choice) {
		w.orphans = w.orphans[1:]
		switch choice {
		case Discard:
			w.attempt("Discarding", o.Discard, func() {})
		case Recover:
			w.whenSafe(consent{}, func(c consent) { w.recover(o, c) })
		default:
		}
	})
}

func (w *Workspace) recover(o recovery.Orphan, c consent) {
	var state recovery.State
	var program *engine.Program
	w.attempt("Recovering", func(ctx context.Context) (err error) {
		if state, err = w.autosave.Recover(ctx, o); err == nil {
			program = prepared(state.Document)
		}
		return err
	}, func() {
		if w.safe(c) {
			w.install(program, &file{path: state.Path, stamp: state.Stamp, base: state.Base})
			return
		}
		w.autosave.Return(state.Document)
		w.whenSafe(c, func(c consent) { w.recover(o, c) })
	})
}
