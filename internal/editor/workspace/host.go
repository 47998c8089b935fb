package workspace

import "context"

// Host is what a workspace needs of a window. Only Post is called from other goroutines.
//
// Each Ask method shows a dialog and returns a function that takes it away. Unless
// that is called, the host closes the dialog and calls answer once, however the
// dialog ends: Escape and Cancel are answers too.
type Host interface {
	// Ask offers the question's choices as buttons. Escape answers Cancel, whether or not it is among them.
	Ask(q Question, answer func(Choice)) (withdraw func())
	// AskSavePath asks where to save a .json file, and confirms replacing one that is there. An empty path cancels.
	AskSavePath(suggestedName string, answer func(path string)) (withdraw func())
	// AskImport asks what to make of a glTF file.
	AskImport(offer ImportOptions, answer func(ImportChoice)) (withdraw func())
	// AddModel adds a binding that shows a glTF file.
	AddModel(path string)
	// Notify shows a notice, which needs no answer.
	Notify(n Notice)

	// Work runs job on another goroutine, showing its progress and a way to cancel its context.
	// It always calls done with job's error, also after a cancel, and may do so before it returns.
	Work(title string, job func(ctx context.Context) error, done func(err error))
	// Post runs f on the workspace's goroutine.
	Post(f func())

	// FinishEditing commits what is being typed or dragged, as Enter or letting go would.
	FinishEditing()
	// CloseDialogs closes the dialogs that were opened on a document which is about to go.
	// The workspace has withdrawn its own by then.
	CloseDialogs()
	// Quit closes the window. Nothing is left to save.
	Quit()
}

// Choice is an answer to a question, and the label of its button.
type Choice string

// The choices.
const (
	Cancel    Choice = "Cancel"
	Save      Choice = "Save"
	DontSave  Choice = "Don't Save"
	SaveAs    Choice = "Save As…"
	OK        Choice = "OK"
	KeepMine  Choice = "Keep Mine"
	Overwrite Choice = "Overwrite"
	Reload    Choice = "Reload"
	Merge     Choice = "Merge"
	Discard   Choice = "Discard"
	NotNow    Choice = "Not Now"
	Recover   Choice = "Recover"
)

// Topic is what a question is about, and its title.
type Topic string

// The topics.
const (
	UnsavedChanges Topic = "Save your changes?"
	SaveFailed     Topic = "Cannot save"
	ChangedOnDisk  Topic = "The file changed on disk"
	CrashedWork    Topic = "Recover unsaved work?"
)

// Question is a decision that only the user can take.
type Question struct {
	Topic Topic
	// Cause, if set, is shown as a sentence above Text.
	Cause error
	Text  string
	// Choices is in the order of the buttons, and Default is the one that Enter takes.
	Choices []Choice
	Default Choice
}

// NoticeKind says how a notice is shown.
type NoticeKind uint8

// The kinds of notice.
const (
	// Status is Text in the status bar.
	Status NoticeKind = iota
	// Warning is Text in the status bar, as a warning.
	Warning
	// Failure is a dialog of Title, and Cause as a sentence.
	Failure
	// Finished is Title and any Notes: in the status bar if they fit, and else in a dialog.
	Finished
	// Conflicts is a dialog of Title and Text, with the problems panel brought up behind it.
	Conflicts
)

// Notice is news for the user. Its Kind says which fields are set.
type Notice struct {
	Kind        NoticeKind
	Title, Text string
	Cause       error
	Notes       []string
}
