package merge_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/merge"
	"cueline/internal/pose"
)

var (
	lineEdits = []string{"add line", "move line", "reword line", "split line", "duplicate line", "delete line"}
	clipEdits = []string{"add clip", "move clip", "trim clip", "clip speed", "clip layer", "split clip", "duplicate clip", "delete clip"}
	shotEdits = []string{"add shot", "split shot", "freeze", "duplicate shot", "move shot", "trim shot", "roll shot", "shot camera"}
)

// edited returns d after one edit of those kinds that changes it.
func edited(t *rapid.T, d *doc.Document, names []string) (string, *doc.Document) {
	for range 10 {
		name, out, err := testkit.SceneEdit(t, d, names...)
		if err == nil && engine.Validate(out).Valid() && !reflect.DeepEqual(d, out) {
			return name, out
		}
	}
	return "nothing", d
}

// playback asks the evaluator what each item does on each frame of the scene that it plays on.
func playback(d *doc.Document) map[string]map[int]string {
	items := map[string]map[int]string{}
	note := func(item string, frame int, what ...any) {
		if items[item] == nil {
			items[item] = map[int]string{}
		}
		items[item][frame] = fmt.Sprintln(what...)
	}
	scene := pose.Compile(engine.Compile(d), nil)
	poser := scene.Poser()
	for frame := range d.Duration {
		for i := range d.Bindings {
			b := &d.Bindings[i]
			if text := poser.Value(i, doc.PathSubtitle, scene.Frame(float64(frame))).Text(); text != "" {
				note("line "+b.ID+" "+text, frame)
			}
			for _, layer := range pose.Layers(d, b) {
				for n, c := range layer.Clips {
					if frame >= c.StartFrame && frame < c.EndFrame {
						mix := layer.At(float64(frame))
						note("clip "+b.ID+" "+c.ID, frame, c.Animation, n == mix.To || n == mix.From, mix.From == pose.None)
					}
				}
			}
			var holder *doc.Rig
			for n, r := range b.Rigs {
				if r.Kind == doc.RigAttach && r.StartFrame <= frame && (holder == nil || r.StartFrame >= holder.StartFrame) {
					holder = &b.Rigs[n]
				}
			}
			if holder != nil {
				note("attach "+b.ID+" "+holder.TargetBindingID, frame)
			}
		}
	}
	edit := pose.EditOf(d)
	for frame := range edit.Length() {
		at := edit.At(float64(frame))
		note("shot "+d.Shots[at.Shot].ID, frame-edit.Start(at.Shot), d.Shots[at.Shot].CameraBindingID, at.Scene)
	}
	return items
}

func TestACleanMergeOfTwoSceneEditsPlaysBoth(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		base := testkit.Cutscene(t)
		for range 8 {
			names := testkit.Pick(t, lineEdits, clipEdits, shotEdits, []string{"attach"})
			ourEdit, ours := edited(t, base, names)
			theirEdit, theirs := edited(t, base, names)
			got := merged(t, base, ours, theirs)
			if len(got.Conflicts) > 0 {
				continue
			}
			for issue := range engine.Validate(got.Document).All() {
				require.True(t, issue.Severity() == engine.SeverityWarning || issue.Type == engine.EmptyTrack, issue.Message)
			}
			was, is, made := playback(base), playback(got.Document), [...]map[string]map[int]string{playback(ours), playback(theirs)}
			for side, name := range []string{ourEdit, theirEdit} {
				other := made[1-side]
				for item, frames := range made[side] {
					// A piece of a split item, or a line under new words, takes on what the other side did to the old one.
					isNew := was[item] == nil && other[item] == nil
					if !isNew || slices.Contains([]string{"split clip", "reword line"}, name) {
						continue
					}
					for frame, what := range frames {
						require.Equal(t, what, is[item][frame], "%s and %s: %s on frame %d", ourEdit, theirEdit, item, frame)
					}
				}
			}
			for item, frames := range was {
				if reflect.DeepEqual(frames, made[0][item]) && reflect.DeepEqual(frames, made[1][item]) {
					for frame, what := range frames {
						require.Equal(t, what, is[item][frame], "%s and %s: neither edited %s, frame %d", ourEdit, theirEdit, item, frame)
					}
				}
			}
		}
	})
}

func TestEditsOfDifferentPartsNeverPlayDifferently(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		base := testkit.Cutscene(t)
		// Shots that leave frames out would concern the other parts.
		parts := [][]string{lineEdits, clipEdits, {"attach"}, {"split shot", "duplicate shot", "move shot", "shot camera", "freeze"}}
		parts = rapid.Permutation(parts).Draw(t, "parts")
		ours, theirs := base, base
		for range 3 {
			_, ours = edited(t, ours, slices.Concat(parts[:2]...))
			_, theirs = edited(t, theirs, slices.Concat(parts[2:]...))
		}
		if ours.Duration != base.Duration && theirs.Duration != base.Duration {
			t.Skip("both sides lengthened the scene, which is one part")
		}
		for _, c := range merged(t, base, ours, theirs).Conflicts {
			require.NotEqual(t, merge.PlaysDifferently, c.Type, c.Message)
		}
	})
}

func TestWhatIsAddedAfterATimeEditConflicts(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		base := testkit.Cutscene(t)
		from, start := rapid.IntRange(0, 70).Draw(t, "from"), rapid.IntRange(1, 15).Draw(t, "later")
		timing := edit.Timing{From: from, To: from + testkit.Pick(t, 0, 0, 4), Length: testkit.Pick(t, 30, 9, 1), KeepMotion: true}
		ours, _, err := edit.ChangeTiming(base, timing, edit.Replace)
		require.NoError(t, err)
		start += timing.To
		theirs, _, err := edit.AddClip(base, base.BindingIndex("Other"), doc.NewClip("", "Idle", start, start+1))
		require.NoError(t, err)
		require.NotEmpty(t, merged(t, base, ours, theirs).Conflicts, "%+v, and a clip on %d", timing, start)
		require.NotEmpty(t, merged(t, base, theirs, ours).Conflicts)
	})
}
