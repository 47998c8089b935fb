package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/persistence"
)

var sequences = []string{"a.json", "b.json"}

// machine plays a user, another program and the scheduler, and keeps a ledger of the work that must survive.
type machine struct {
	*rig
	owed  []string
	count int
	// onDisk is what the file held when each question about it was shown.
	onDisk map[*dialog][]string
	// replaceable holds the files that the user agreed to replace, until that is done.
	replaceable map[string]bool
	answered    map[string]bool
}

func TestNoSequenceLosesWorkThatWasNotDiscarded(t *testing.T) {
	answered := map[string]bool{}
	testkit.Property(t, func(rt *rapid.T) {
		m := &machine{onDisk: map[*dialog][]string{}, answered: answered}
		folder := t.TempDir()
		writeModel(rt, filepath.Join(folder, "Fox.gltf"))
		for _, name := range sequences {
			write(rt, filepath.Join(folder, name), m.newWork())
		}
		m.start(rt, folder)
		defer func() { m.crash() }()
		for range 150 {
			m.act(rt)
			if m.hasQuit {
				m.restart(rt)
			}
			m.audit(rt)
		}
	})
	for topic, choices := range map[Topic][]Choice{
		UnsavedChanges: {Save, DontSave, Cancel}, SaveFailed: {SaveAs, OK, Cancel},
		ChangedOnDisk: {KeepMine, Overwrite, Reload, Merge, Cancel}, CrashedWork: {Recover, Discard, NotNow, Cancel},
	} {
		for _, choice := range choices {
			require.True(t, answered[fmt.Sprint(topic, choice)], "no sequence answered %q with %q", topic, choice)
		}
	}
}

func (m *machine) newWork() string {
	m.count++
	m.owed = append(m.owed, fmt.Sprint("work", m.count))
	return m.owed[len(m.owed)-1]
}

func (m *machine) giveUp(ids []string) {
	m.owed = slices.DeleteFunc(m.owed, func(id string) bool { return slices.Contains(ids, id) })
}

func (m *machine) start(t *rapid.T, folder string) {
	m.rig, m.replaceable = launch(t, folder, testkit.Pick(t, "a.json", "", "Fox.gltf")), map[string]bool{}
	m.onAsk = func(d *dialog) { m.onDisk[d] = marksIn(m.w.Path()) }
}

func (m *machine) restart(t *rapid.T) {
	m.crash()
	m.start(t, m.folder)
}

// act favours what is under way, so that commands get to their end as well as being interrupted.
func (m *machine) act(t *rapid.T) {
	actions := []func(*rapid.T){m.change, m.command, m.meddle}
	for range 3 {
		if len(m.jobs) > 0 {
			actions = append(actions, m.progress, m.progress, m.progress)
		}
		if len(m.dialogs) > 0 {
			actions = append(actions, m.reply, m.reply)
		}
		if len(m.posted) > 0 {
			actions = append(actions, func(*rapid.T) { m.deliver() })
		}
	}
	actions[evenly(t, len(actions))](t)
	if evenly(t, 3) == 0 {
		m.look()
	}
}

// evenly draws from 0 to n-1. Rapid's own ranges favour their ends.
func evenly(t *rapid.T, n int) (drawn int) {
	for _, bit := range rapid.SliceOfN(rapid.Bool(), 8, 8).Draw(t, "bits") {
		drawn *= 2
		if bit {
			drawn++
		}
	}
	return drawn % n
}

func (m *machine) change(t *rapid.T) {
	if evenly(t, 8) > 0 {
		m.edit(m.newWork())
		return
	}
	before := m.marks()
	m.session.Undo()
	m.giveUp(slices.DeleteFunc(before, func(id string) bool { return slices.Contains(m.marks(), id) }))
}

func (m *machine) command(t *rapid.T) {
	open := func(name string) func() { return func() { m.w.Open(m.path(name)) } }
	commands := []func(){
		m.w.Save, m.w.Save, m.w.SaveAs, open("a.json"), open("b.json"), open("Fox.gltf"), m.w.Quit, m.w.OfferRecovery,
		func() { m.w.Replace(session.Untitled()) }, func() { m.restart(t) }, func() { m.restart(t) },
	}
	commands[evenly(t, len(commands))]()
}

// meddle is another program's change. What that destroys is not the editor's doing.
func (m *machine) meddle(t *rapid.T) {
	path := m.path(testkit.Pick(t, sequences...))
	d, err := persistence.Open(context.Background(), path)
	switch how := evenly(t, 8); {
	case err != nil:
		write(t, path, m.newWork())
	case how == 0:
		m.giveUp(marks(d))
		require.NoError(t, os.Remove(path))
	case how == 1:
		m.giveUp(marks(d))
		require.NoError(t, os.WriteFile(path, fmt.Append(nil, "<<<<<<< ", m.count), 0o600))
	default:
		require.NoError(t, persistence.Save(context.Background(), path, marked(d, m.newWork())))
	}
}

func (m *machine) progress(t *rapid.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if evenly(t, 16) == 15 {
		cancel()
	}
	before := map[string][]string{}
	for path := range m.replaceable {
		before[path] = marksIn(path)
	}
	m.step(ctx, testkit.Pick(t, m.jobs...))
	for path, held := range before {
		if !slices.Equal(held, marksIn(path)) {
			m.giveUp(held)
			delete(m.replaceable, path)
		}
	}
}

func (m *machine) reply(t *rapid.T) {
	d := testkit.Pick(t, m.dialogs...)
	m.dialogs = without(m.dialogs, d)
	switch d.Topic {
	case howToImport:
		d.pick(evenly(t, 3) - 1)
	case whereToSave:
		path := []string{m.path("a.json"), m.path("b.json"), m.path("gone/c.json"), ""}[evenly(t, 4)]
		m.replaceable[path] = true
		d.name(path)
	default:
		choice := append(d.Choices, Cancel)[evenly(t, len(d.Choices)+1)]
		m.answered[fmt.Sprint(d.Topic, choice)] = true
		switch choice {
		case DontSave, Reload:
			m.giveUp(m.marks())
		case KeepMine, Overwrite:
			m.giveUp(m.onDisk[d])
		case Discard:
			m.giveUp(marksIn(m.w.orphans[0].File))
		default:
		}
		d.choose(choice)
	}
}

// audit looks only on disk, so that the work would also survive a crash at this step.
func (m *machine) audit(t *rapid.T) {
	require.NoError(t, m.w.Flush())
	copies, err := filepath.Glob(m.path("recovery/*.json"))
	require.NoError(t, err)
	var kept []string
	for _, path := range append(copies, m.path("a.json"), m.path("b.json")) {
		kept = append(kept, marksIn(path)...)
	}
	require.Subset(t, kept, m.owed, "work is lost")
}
