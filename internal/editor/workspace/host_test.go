package workspace

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/editor/diskfile"
	"cueline/internal/editor/session"
	"cueline/persistence"
)

// rig is a window in which nothing happens until the test says so.
type rig struct {
	t       require.TestingT
	folder  string
	w       *Workspace
	session *session.Session

	dialogs []*dialog
	jobs    []*job
	posted  []func()
	watches []*watch
	notices []Notice
	hasQuit bool
	// onAsk hears of each question as it is shown.
	onAsk func(*dialog)
}

type dialog struct {
	Question
	choose func(Choice)
	name   func(string)
	pick   func(int)
}

type job struct {
	run  func(context.Context) error
	done func(error)
	ran  bool
	err  error
}

type watch struct {
	path            string
	known, reported diskfile.Stamp
	notify          func(diskfile.Status, diskfile.Stamp)
}

// launch starts an editor on the named file of the folder, or on none.
func launch(t require.TestingT, folder, name string) *rig {
	r := &rig{t: t, folder: folder, session: session.New(session.Untitled()), onAsk: func(*dialog) {}}
	r.w = New(r.session, r, r.path("recovery"))
	r.w.watch = func(path string, known diskfile.Stamp, notify func(diskfile.Status, diskfile.Stamp)) func() {
		w := &watch{path, known, known, notify}
		r.watches = append(r.watches, w)
		return func() { r.watches = without(r.watches, w) }
	}
	if name != "" {
		name = r.path(name)
	}
	r.w.Start(name)
	return r
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

func (r *rig) show(d *dialog) func() {
	r.dialogs = append(r.dialogs, d)
	r.onAsk(d)
	return func() {
		require.Contains(r.t, r.dialogs, d, "a dialog that has closed was withdrawn")
		r.dialogs = without(r.dialogs, d)
	}
}

func (r *rig) Ask(q Question, answer func(Choice)) func() {
	require.Contains(r.t, q.Choices, q.Default)
	return r.show(&dialog{Question: q, choose: answer})
}

func (r *rig) AskSavePath(suggested string, answer func(string)) func() {
	return r.show(&dialog{Question: Question{Topic: whereToSave, Text: suggested}, name: answer})
}

func (r *rig) AskImport(o ImportOptions, answer func(ImportChoice)) func() {
	return r.show(&dialog{Question: Question{Topic: howToImport, Text: o.FileName}, pick: func(index int) {
		answer(ImportChoice{map[bool]ImportMode{true: o.Modes[0]}[index >= 0], index})
	}})
}

func (r *rig) AddModel(path string) { require.Fail(r.t, "no file here has a mesh", path) }

func (r *rig) Work(_ string, run func(context.Context) error, done func(error)) {
	r.jobs = append(r.jobs, &job{run: run, done: done})
}

func (r *rig) Notify(n Notice) { r.notices = append(r.notices, n) }
func (r *rig) Post(f func())   { r.posted = append(r.posted, f) }
func (r *rig) FinishEditing()  {}
func (r *rig) CloseDialogs()   { require.Empty(r.t, r.dialogs, "a question outlives its document") }
func (r *rig) Quit()           { r.hasQuit = true }

// step runs a job, or else hands over its result.
func (r *rig) step(ctx context.Context, j *job) {
	if !j.ran {
		j.ran, j.err = true, j.run(ctx)
		return
	}
	r.jobs = without(r.jobs, j)
	j.done(j.err)
}

// look is the watchers' turn.
func (r *rig) look() {
	for _, w := range r.watches {
		now, err := diskfile.StampOf(context.Background(), w.path)
		require.NoError(r.t, err)
		if now != w.reported {
			w.reported = now
			w.notify(now.StatusAgainst(w.known), now)
		}
	}
}

func (r *rig) deliver() {
	f := r.posted[0]
	r.posted = r.posted[1:]
	f()
}

// settle lets everything happen that needs no answer.
func (r *rig) settle() *rig {
	for r.look(); len(r.jobs)+len(r.posted) > 0; r.look() {
		if len(r.jobs) > 0 {
			r.step(context.Background(), r.jobs[0])
		} else {
			r.deliver()
		}
	}
	return r
}

// take closes the one dialog that shows, which must be on that topic.
func (r *rig) take(topic Topic) *dialog {
	r.settle()
	require.Len(r.t, r.dialogs, 1)
	d := r.dialogs[0]
	require.Equal(r.t, topic, d.Topic)
	r.dialogs = nil
	return d
}

func (r *rig) answer(topic Topic, choice Choice) {
	d := r.take(topic)
	require.Contains(r.t, append(d.Choices, Cancel), choice)
	d.choose(choice)
	r.settle()
}

func (r *rig) saveAs(name string) {
	r.w.SaveAs()
	r.take(whereToSave).name(r.path(name))
	r.settle()
}

// crash ends the editor unasked, with its last autosave done.
func (r *rig) crash() { require.NoError(r.t, r.w.Close()) }

func (r *rig) path(name string) string { return filepath.Join(r.folder, name) }

// A marker represents one piece of work.
func marked(d *doc.Document, ids ...string) *doc.Document {
	d = d.Clone()
	for _, id := range ids {
		d.Markers = append(slices.Clip(d.Markers), doc.Marker{ID: id, Frame: len(d.Markers)})
	}
	return d
}

func marks(d *doc.Document) (ids []string) {
	for _, m := range d.Markers {
		ids = append(ids, m.ID)
	}
	slices.Sort(ids)
	return ids
}

// marksIn returns none for a file that is missing or no sequence.
func marksIn(path string) []string {
	d, err := persistence.Open(context.Background(), path)
	if err != nil {
		return nil
	}
	return marks(d)
}

func (r *rig) marks() []string { return marks(r.session.Document()) }

func (r *rig) edit(id string) {
	require.NoError(r.t, r.session.Change("Mark", func(d *doc.Document) (*doc.Document, error) { return marked(d, id), nil }))
}

func write(t require.TestingT, path string, ids ...string) {
	require.NoError(t, persistence.Save(context.Background(), path, marked(session.Untitled(), ids...)))
}

// writeModel writes a glTF file with the animations Walk and Run.
func writeModel(t require.TestingT, path string) {
	data, err := binary.Append(nil, binary.LittleEndian, []float32{0, 1, 0, 0, 0, 1, 2, 3})
	require.NoError(t, err)
	const animation = `"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],"samplers":[{"input":0,"output":1}]`
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `{"asset":{"version":"2.0"},"nodes":[{"name":"Fox"}],
		"animations":[{"name":"Walk",%s},{"name":"Run",%[1]s}],
		"buffers":[{"byteLength":32,"uri":"data:application/octet-stream;base64,%s"}],
		"bufferViews":[{"buffer":0,"byteLength":8},{"buffer":0,"byteOffset":8,"byteLength":24}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR","min":[0],"max":[1]},
			{"bufferView":1,"componentType":5126,"count":2,"type":"VEC3"}]}`, animation, base64.StdEncoding.EncodeToString(data)), 0o600))
}
