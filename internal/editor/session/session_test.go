package session

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/clipboard"
	"cueline/internal/model/kinds"
)

func moveFirstKey(frames int) Edit {
	return Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		return edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: frames}, policy)
	})
}

func frames(s *Session) []int { return testkit.Frames(s.Document().Tracks[0]) }

func TestUndoingRandomEditsRestoresTheBytes(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		s := New(testkit.Document(t))
		first := testkit.Encode(t, s.Document())
		for range 10 {
			s.SelectKeys(testkit.Selection(t, s.Document()), doc.KeyRef{})
			before := testkit.Encode(t, s.Document())
			err := s.Change("Edit", func(d *doc.Document) (*doc.Document, error) {
				d, _, err := testkit.Edit(t, d)
				return d, err
			})
			if err != nil {
				require.Equal(t, before, testkit.Encode(t, s.Document()), "a refused edit changes nothing")
			}
			_, _, leads := s.Key()
			require.Equal(t, len(s.Selection().Keys) > 0, leads)
		}
		last := testkit.Encode(t, s.Document())
		for s.Undo() {
			continue
		}
		require.Equal(t, first, testkit.Encode(t, s.Document()))
		require.False(t, s.Dirty())
		for s.Redo() {
			continue
		}
		require.Equal(t, last, testkit.Encode(t, s.Document()))
	})
}

func TestADragIsOneStepAndHarmsNothingThatItPasses(t *testing.T) {
	s := New(testkit.Floats(0, 1, 10, 2))
	require.NoError(t, s.Preview(moveFirstKey(5)))
	require.Error(t, s.Preview(moveFirstKey(10)))
	require.NoError(t, s.Preview(moveFirstKey(15)))
	assert.False(t, s.Dirty())
	require.NoError(t, s.Commit("Move"))
	assert.Equal(t, []int{10, 15}, frames(s))
	assert.True(t, s.Undo())
	assert.False(t, s.Undo())
}

func TestADropOnAKeyWaitsForTheUser(t *testing.T) {
	s := New(testkit.Floats(0, 1, 10, 2))
	require.Error(t, s.Preview(moveFirstKey(10)))
	var refusal *ReplaceError
	require.ErrorAs(t, s.Commit("Move"), &refusal)
	assert.Equal(t, []int{0, 10}, frames(s))
	require.NoError(t, refusal.Replace())
	assert.Equal(t, []int{10}, frames(s))
}

func TestUndoNeverReachesAnotherFile(t *testing.T) {
	s, other := New(testkit.Floats(0, 1)), testkit.WalkShot(t)
	require.NoError(t, s.Apply("Move", moveFirstKey(5)))
	s.Open(engine.Compile(other))
	assert.False(t, s.Undo())
	assert.Equal(t, testkit.Encode(t, other), testkit.Encode(t, s.Document()))
}

func TestLookingAroundIsNoEdit(t *testing.T) {
	s := New(testkit.WalkShot(t))
	require.NoError(t, s.Transport().Play(engine.Forward))
	s.Transport().Tick(3)
	s.Scrub(20)
	s.Transport().SetLoop(true)
	s.SelectBinding(1)
	s.SelectKeys(KeysBetween(s.Document(), 0, 100, nil), doc.KeyRef{})
	require.NoError(t, s.Keys().Nudge(0))
	assert.False(t, s.Dirty())
}

func TestPausingNeitherSkipsNorRepeatsAnEvent(t *testing.T) {
	s := New(testkit.WalkShot(t))
	for _, seconds := range []float64{59.7 / 30, 1.4 / 30, 1} {
		require.NoError(t, s.Transport().Play(engine.Forward))
		s.Transport().Tick(seconds)
		s.Transport().Pause()
	}
	events, _ := s.Transport().Events()
	require.Len(t, events, 1)
	assert.Equal(t, "Door.Open", events[0].Value.Text())
	assert.Equal(t, 90, s.Frame())
}

func TestPausingWithinTheFirstFrameFiresItsEventOnce(t *testing.T) {
	for _, direction := range []engine.Direction{engine.Forward, engine.Reverse} {
		for _, before := range []float64{0, 0.01} {
			d := testkit.OneTrack([]int{0, 100}, doc.NameValue("Start"), doc.NameValue("End"))
			d.Duration, d.Tracks[0].Type = 100, doc.TrackEvent
			s := New(d)
			for _, seconds := range []float64{before, before, 1} {
				require.NoError(t, s.Transport().Play(direction))
				s.Transport().Tick(seconds)
				s.Transport().Pause()
			}
			_, fired := s.Transport().Events()
			assert.Equal(t, 1, fired, "%s after %g s", direction, before)
		}
	}
}

func TestAnEditThatChangesNothingKeepsRedo(t *testing.T) {
	s := New(testkit.Floats(0, 1))
	require.NoError(t, s.Apply("Move", moveFirstKey(5)))
	require.True(t, s.Undo())
	require.NoError(t, changeTrack(s, 0, func(t *doc.Track) { t.Name = s.Track().Name }))
	require.NoError(t, s.Outline().ChangeBinding(func(*doc.Binding) {}))
	require.NoError(t, s.Preview(Plain(func(d *doc.Document) (*doc.Document, error) { return d.Clone(), nil })))
	require.NoError(t, s.Commit("Drag and back"))
	assert.False(t, s.Dirty())
	require.True(t, s.Redo())
	assert.Equal(t, []int{5}, frames(s))
}

func TestEveryKindOnOfferStartsValidAndOnlyThoseThatFireRepeat(t *testing.T) {
	s := New(Untitled())
	require.NoError(t, s.Outline().AddBinding(doc.BindingEntity, "Hero"))
	for _, kind := range s.Outline().KindsToAdd() {
		require.NoError(t, s.Outline().AddKind(s.Document().Bindings[1].ID, kind))
		want := kind.Default
		if kind == kinds.Subtitle {
			want = doc.StringValue("New line")
		}
		assert.Equal(t, want, s.Track().Keys.At(0).Value, kind.Label)
	}
	assert.Equal(t, []*kinds.Track{kinds.Event, kinds.Sound}, s.Outline().KindsToAdd())
}

func TestSteppingByKey(t *testing.T) {
	s := New(testkit.WalkShot(t))
	var visited []int
	for _, forward := range []bool{true, true, true, false, false, false, false} {
		s.Transport().StepToKey(forward, func(*doc.Track) bool { return true })
		visited = append(visited, s.Frame())
	}
	assert.Equal(t, []int{60, 90, 100, 90, 60, 0, 0}, visited)
}

func TestTheSelectionFollowsItsTrack(t *testing.T) {
	s := New(testkit.WalkShot(t))
	require.NoError(t, s.Change("Move", func(d *doc.Document) (*doc.Document, error) { return edit.MoveTrack(d, 0, 1), nil }))
	assert.Equal(t, 1, s.Selection().Track)
	require.NoError(t, changeTrack(s, 1, func(t *doc.Track) { t.ID = "Stroll" }))
	assert.True(t, s.Selection().Shown["Stroll"])
	require.NoError(t, s.Change("Delete", func(d *doc.Document) (*doc.Document, error) { return edit.DeleteTrack(d, 1) }))
	assert.Nil(t, s.Track())
	s.Undo()
	assert.Equal(t, "Stroll", s.Track().ID)
}

func TestCopyingAnEaseToManyKeys(t *testing.T) {
	s := New(testkit.WalkShot(t))
	s.SelectKeys(doc.KeySet{"Track.Guard.Turn": {"Key.Guard.Turn.0": true}}, doc.KeyRef{})
	var text string
	err := s.Keys().Copy(func(copied string) error {
		text = copied
		return nil
	})
	require.NoError(t, err)
	s.Open(engine.Compile(testkit.Floats(0, 0, 10, 1, 20, 0)))
	s.SelectKeys(testkit.Keys("K0", "K1"), doc.KeyRef{})
	require.NoError(t, s.Keys().PasteEase(text))
	assert.InDelta(t, 0.12916, testkit.ValueAt(s.Document(), 2.5).Float(), 1e-5, "CSS ease-in-out at a quarter")
	assert.InDelta(t, 1-0.12916, testkit.ValueAt(s.Document(), 12.5).Float(), 1e-5)
}

func TestDeletingTheLastKeyOfATrackLeavesNoError(t *testing.T) {
	d := testkit.Floats(5, 1)
	d.Tracks = append(d.Tracks, doc.NewTrack("Other", "", doc.TrackProperty, "B", "Door.Open", d.Tracks[0].Keys.At(0)))
	s := New(d)
	s.SelectKeys(testkit.Keys("K0"), doc.KeyRef{})
	require.NoError(t, s.Keys().Delete())
	assert.Equal(t, d.Tracks[1:], s.Document().Tracks)

	s = New(d)
	s.SelectKeys(testkit.Keys("K0"), doc.KeyRef{})
	require.NoError(t, s.Keys().Cut())
	assert.Equal(t, d.Tracks[1:], s.Document().Tracks)
}

func TestAnEmptiedTrackKeepsItsType(t *testing.T) {
	s := New(testkit.OneTrack([]int{5}, doc.VectorValue(1, 2, 3)))
	s.SelectKeys(testkit.Keys("K0"), doc.KeyRef{})
	require.NoError(t, s.Keys().Delete())
	require.NoError(t, s.Keys().InsertAtPlayhead())
	assert.Equal(t, doc.VectorValue(1, 2, 3), s.ValueAtPlayhead(0))
}

// FuzzPaste holds that no clipboard text panics, or leaves a document that cannot be saved and opened.
func FuzzPaste(f *testing.F) {
	f.Add(string(testkit.ReadFile(f, testkit.Path("testdata", "versions", "1.json"))))
	f.Add(testkit.Encode(f, testkit.Floats(0, 1, 5, 2)))
	f.Add("some words")
	shot := testkit.WalkShot(f)
	f.Fuzz(func(t *testing.T, text string) {
		s := New(shot)
		s.SelectKeys(KeysBetween(shot, 0, 100, nil), doc.KeyRef{})
		s.Scrub(7)
		pasteAny := func(text string) error {
			copied, err := ReadClipboard(text)
			switch {
			case err != nil:
				return err
			case clipboard.HoldsShots(copied):
				return Shots(s).Paste(copied)
			case !clipboard.HoldsBlocks(copied):
				return s.Keys().Paste(copied)
			}
			to := clipboard.Destination{Stage: stageOf(s)(), Frame: 10, BindingID: shot.Bindings[0].ID}
			return s.Blocks().Paste(copied, to, ignoreNotes)
		}
		for _, paste := range []func(string) error{s.Keys().PasteEase, pasteAny} {
			before := testkit.Encode(t, s.Document())
			if paste(text) != nil {
				require.Equal(t, before, testkit.Encode(t, s.Document()))
			}
			require.GreaterOrEqual(t, testkit.Decode(t, testkit.Encode(t, s.Document())).CountKeyframes(), shot.CountKeyframes())
		}
	})
}

func changeTrack(s *Session, i int, change func(t *doc.Track)) error {
	return s.Change("Change track", func(d *doc.Document) (*doc.Document, error) {
		t := *d.Tracks[i]
		change(&t)
		return edit.UpdateTrack(d, i, t)
	})
}
