package workspace

import "slices"

// The topics of the dialogs that are not a Question.
const (
	whereToSave Topic = "Save"
	howToImport Topic = "Import"
)

// asked is a question whose answer has not been acted on.
type asked struct {
	topic Topic
	// hide is nil once the dialog has closed.
	hide func()
}

// showDialog shows a dialog in place of any other on its topic, and acts on the answer in turn, unless it is withdrawn by then.
func showDialog[Answer any](w *Workspace, topic Topic, show func(answer func(Answer)) func(), act func(Answer)) {
	w.withdraw(topic)
	q := &asked{topic: topic}
	w.questions = append(w.questions, q)
	q.hide = show(func(answer Answer) {
		q.hide = nil
		w.enqueue(func() {
			if i := slices.Index(w.questions, q); i >= 0 {
				w.questions = slices.Delete(w.questions, i, i+1)
				act(answer)
			}
		})
	})
}

func (w *Workspace) ask(q Question, act func(Choice)) {
	showDialog(w, q.Topic, func(answer func(Choice)) func() { return w.host.Ask(q, answer) }, act)
}

// withdraw takes back the questions on those topics.
func (w *Workspace) withdraw(topics ...Topic) {
	w.questions = slices.DeleteFunc(w.questions, func(q *asked) bool {
		outdated := slices.Contains(topics, q.topic)
		if outdated && q.hide != nil {
			q.hide()
		}
		return outdated
	})
}

// clearDialogs is for a document that is about to go. Questions about the disk
// and about crashed work come back by themselves if they still apply.
func (w *Workspace) clearDialogs() {
	w.withdraw(UnsavedChanges, SaveFailed, ChangedOnDisk, CrashedWork, whereToSave, howToImport)
	w.host.CloseDialogs()
}
