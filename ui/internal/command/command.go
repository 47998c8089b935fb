// Package command is the table of all that the user can do. It feeds the menus,
// the toolbars, the shortcuts and the palette.
package command

import "cueline/internal/view/bar"

// ID names a command for code, such as "key.reverse". Its label is free to change.
type ID string

// Command is something that the user can do, and where it is offered.
type Command struct {
	ID    ID
	Label string
	// Keys is its shortcut, and Also holds others that are not shown.
	Keys Keys
	Also []Keys
	// In lists its places. One that the menu bar leads to puts it in the palette too.
	In []Place
	// Run's error goes to the status bar.
	Run func() error
	// Checked makes it a setting, with a tick and a lit button.
	Checked func() bool
	// Needs, if set, returns why it cannot run now. It is then greyed, and its shortcut gives the reason. It is asked
	// after every edit and selection, so it must be quick. Without one, a command has that of the submenu of its first place.
	Needs func() error
	// When, if set, says whether a pop-up menu lists it now. The menu bar and the palette always do.
	When func() bool
	// For makes it stand in for another command while When holds, as the stage's Fit does under the pointer.
	For ID
	// Text or Icon is its face on a toolbar.
	Text string
	Icon func() bar.Icon

	// Opens makes it a submenu, in which commands can be placed.
	Opens Menu
	// Items makes it a submenu that is listed afresh each time. With no label, the items stand in its place.
	Items func() []Command
}

// Do makes a Run of a function that cannot fail, or that reports by itself.
func Do(run func()) func() error {
	return func() error {
		run()
		return nil
	}
}

// Toggling returns the command as the switch of a flag.
func (c Command) Toggling(flag *bool) Command {
	c.Checked, c.Run = func() bool { return *flag }, Do(func() { *flag = !*flag })
	return c
}

// Choosing returns the command as one of several values of a setting.
func Choosing[T comparable](setting *T, value T, c Command) Command {
	c.Checked, c.Run = func() bool { return *setting == value }, Do(func() { *setting = value })
	return c
}

// Menu is a list of commands: a menu of the bar, a submenu, a pop-up menu or a toolbar.
type Menu string

// The menus of the bar.
const (
	File     Menu = "file"
	Edit     Menu = "edit"
	Track    Menu = "track"
	Key      Menu = "key"
	Time     Menu = "time"
	View     Menu = "view"
	Playback Menu = "playback"
	Help     Menu = "help"
)

var menuBar = []Command{
	{Label: "File", Opens: File}, {Label: "Edit", Opens: Edit}, {Label: "Track", Opens: Track}, {Label: "Key", Opens: Key},
	{Label: "Time", Opens: Time}, {Label: "View", Opens: View}, {Label: "Playback", Opens: Playback}, {Label: "Help", Opens: Help},
}

// The pop-up menus.
const (
	OnKeys    Menu = "on keys"   // a right click on the timeline, with keys selected
	OnCanvas  Menu = "on canvas" // the same with none
	OnTrack   Menu = "on track"
	OnBinding Menu = "on binding"
	OnRuler   Menu = "on ruler"
	OnProblem Menu = "on problem" // under a problem's own fixes
	Add       Menu = "add"        // the + Add button
	AddTrack  Menu = "add track"  // the + of a binding's row
)

// The toolbars.
const (
	TransportBar Menu = "transport bar"
	ToolBar      Menu = "tool bar" // at the right of the transport
	StageBar     Menu = "stage bar"
	TimelineTabs Menu = "timeline tabs"
)

// Place is a position in a menu.
type Place struct {
	menu         Menu
	group, order int
}

// At returns a place in the menu. Groups go by their numbers with a line between,
// and a group's commands by their order. Both are counted in tens, to leave room.
func (m Menu) At(group, order int) Place { return Place{m, group, order} }

// In lists places.
func In(places ...Place) []Place { return places }
