package session

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	public "cueline/engine/pose"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/arrange"
	"cueline/internal/editor/clipboard"
	"cueline/internal/editor/lipsync"
	"cueline/internal/pose"
)

var figures = pose.Files("")

func stageOf(s *Session) func() arrange.Stage {
	return func() arrange.Stage { return arrange.Stage{Scene: pose.Compile(s.Program(), figures), Models: figures} }
}

func ignoreNotes([]string) {}

func figuresNamed(ids ...string) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 600))
	for _, id := range ids {
		b := doc.NewBinding(id, doc.BindingEntity, id)
		b.Model = builtin.Figure
		d.Bindings = append(d.Bindings, b)
	}
	return d
}

func saying(t require.TestingT, d *doc.Document, speaker, text string, start, end int) *doc.Document {
	d, _, err := edit.AddLine(d, edit.Line{BindingID: speaker, Start: start, End: end, Text: text})
	require.NoError(t, err)
	return d
}

// duet has A walk, strike and say a synced line, while B idles and answers.
func duet(t *testing.T) *Session {
	d := figuresNamed("A", "B")
	d.Bindings[0].Clips = []doc.Clip{doc.NewClip("Walk", "Walk", 10, 40), doc.NewClip("Strike", "Strike", 32, 60)}
	d.Bindings[0].Clips[1].Overrides = []doc.Override{{CharacterID: "Giant", BindingID: "B", Member: "speed", Value: doc.FloatValue(2)}}
	d.Bindings[1].Clips = []doc.Clip{doc.NewClip("Idle", "Idle", 200, 260)}
	d = saying(t, saying(t, d, "A", "Who goes there?", 20, 60), "B", "A friend.", 200, 240)
	d, _, err := lipsync.Job{BindingID: "A", Models: figures}.Run(t.Context(), d)
	require.NoError(t, err)
	return New(d)
}

func selectUpTo(s *Session, last int) {
	clips := edit.ClipSet{}
	for _, b := range s.Document().Bindings {
		for _, c := range b.Clips {
			if c.StartFrame <= last {
				clips[edit.ClipRef{BindingID: b.ID, ID: c.ID}] = true
			}
		}
	}
	s.SelectKeys(KeysBetween(s.Document(), 0, last, func(t *doc.Track) bool { return t.ValueType() == doc.TypeString }), doc.KeyRef{})
	s.Blocks().SelectClips(clips, edit.ClipRef{})
}

// script words what plays. Keys that end lines come and go as lines meet and part, so their ids are left out.
func script(d *doc.Document) (text []string) {
	for _, b := range d.Bindings {
		for _, c := range b.Clips {
			text = append(text, fmt.Sprint(b.ID, " ", c.Animation, " ", c.StartFrame, "-", c.EndFrame))
		}
		for _, l := range lipsync.Lines(d, b.ID) {
			text = append(text, fmt.Sprint(b.ID, " ", l.Text, " ", l.Start, "-", l.End))
		}
	}
	return text
}

func mouthSpan(d *doc.Document, speaker string) [2]int {
	keys, span := edit.LipSyncKeys(d, lipsync.Lines(d, speaker)[0])[0], [2]int{math.MaxInt, 0}
	for _, t := range d.Tracks {
		for _, k := range t.Keys.Among(keys[t.ID]) {
			span = [2]int{min(span[0], k.Frame), max(span[1], k.Frame)}
		}
	}
	return span
}

func TestClipsAndLinesOfSeveralCharactersMoveAndGoInOneStep(t *testing.T) {
	s := duet(t)
	before, mouth := s.Document(), mouthSpan(s.Document(), "A")
	selectUpTo(s, 600)
	require.NoError(t, s.Keys().Nudge(5))
	assert.Equal(t, []string{"A Walk 15-45", "A Strike 37-65", "A Who goes there? 25-65", "B Idle 205-265", "B A friend. 205-245"},
		script(s.Document()))
	assert.Equal(t, [2]int{mouth[0] + 5, mouth[1] + 5}, mouthSpan(s.Document(), "A"))
	assert.Equal(t, "Move 3 clips and 2 lines", s.StepLabel(1))
	assert.ErrorContains(t, s.Keys().Nudge(-16), "A: ")

	require.NoError(t, s.Blocks().Delete())
	assert.Empty(t, script(s.Document()))
	assert.Empty(t, s.Document().Tracks)
	s.Undo()
	s.Undo()
	assert.Same(t, before, s.Document())
	assert.Equal(t, "3 clips and 2 lines", NameBlocks(s.Blocks().Selected()), "undo brings the selection back")
}

func TestLockedTracksAndCollisionsAreRefusedByName(t *testing.T) {
	d := saying(t, duet(t).Document(), "A", "Speak!", 70, 90)
	s := New(d)
	selectUpTo(s, 60)
	assert.ErrorContains(t, s.Keys().Nudge(11), "would overlap the line “Speak!”")

	locked := *d.Tracks[0]
	locked.Locked = true
	s = New(d.WithTrack(0, &locked))
	selectUpTo(s, 60)
	for _, err := range []error{s.Keys().Nudge(1), s.Blocks().Delete(), s.Blocks().Duplicate(stageOf(s), ignoreNotes)} {
		assert.ErrorContains(t, err, `"Track.A.Subtitle" is locked`)
	}
	assert.False(t, s.Dirty())
}

func TestAMoveToAnotherCharacterKeepsIdsAndSwapsParts(t *testing.T) {
	s := duet(t)
	line, mouth := lipsync.Lines(s.Document(), "A")[0], mouthSpan(s.Document(), "A")
	selectUpTo(s, 100)
	err := s.Blocks().HandOver(stageOf(s), 1, 0, false, func(notes []string) { assert.Empty(t, notes) })
	require.NoError(t, err)
	d := s.Document()
	assert.Equal(t, []string{"B Idle 200-260", "B Walk 10-40", "B Strike 32-60", "B Who goes there? 20-60", "B A friend. 200-240"}, script(d))
	assert.Equal(t, line.TextKey.Key, lipsync.Lines(d, "B")[0].TextKey.Key, "translations go by this id")
	assert.Equal(t, mouth, mouthSpan(d, "B"))
	assert.Equal(t, "A", d.Bindings[1].Clips[2].Overrides[0].BindingID, "it was for the opponent, and still is")
	for _, track := range d.Tracks {
		assert.Equal(t, "B", track.BindingID)
	}

	err = s.Blocks().HandOver(stageOf(s), 0, 0, true, ignoreNotes)
	require.NoError(t, err)
	assert.NotEqual(t, line.TextKey.Key, lipsync.Lines(s.Document(), "A")[0].TextKey.Key, "a copy is a line of its own")
	assert.Empty(t, edit.NewErrors(s.Document()))

	selectUpTo(s, 600)
	err = s.Blocks().HandOver(stageOf(s), 0, 0, true, ignoreNotes)
	assert.ErrorContains(t, err, "both A and B")
}

func TestDuplicateAndSplitActOnAll(t *testing.T) {
	s := duet(t)
	selectUpTo(s, 100)
	require.NoError(t, s.Blocks().Duplicate(stageOf(s), ignoreNotes))
	assert.Equal(t, []string{"A Walk 10-40", "A Strike 32-68", "A Walk 60-90", "A Strike 82-110",
		"A Who goes there? 20-60", "A Who goes there? 70-110"}, script(s.Document())[:6])
	require.NoError(t, s.Blocks().Split(100, func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error) {
		return edit.SplitClip(d, binding, c.ID, 100, 0)
	}, ignoreNotes))
	assert.Subset(t, script(s.Document()), []string{"A Walk 60-90", "A Strike 100-110", "A Who goes there? 100-110"})
	assert.Equal(t, "1 clip and 1 line", NameBlocks(s.Blocks().Selected()))
}

func pasted(t require.TestingT, from, to *Session, path string, where clipboard.Destination) (notes []string, err error) {
	where.Stage = stageOf(to)()
	err = from.Blocks().Copy(path, func(text string) error {
		copied, err := ReadClipboard(text)
		require.NoError(t, err)
		return to.Blocks().Paste(copied, where, func(made []string) { notes = made })
	})
	return notes, err
}

func TestAPasteFitsAnotherFileAndModel(t *testing.T) {
	from, root := duet(t), t.TempDir()
	require.NoError(t, from.Change("", func(d *doc.Document) (out *doc.Document, err error) {
		out, _, err = edit.AddLine(d, edit.Line{BindingID: "A", Start: 60, End: 70, Text: "Hm.", Sound: "hm.wav"})
		return out, err
	}))
	selectUpTo(from, 100)
	other := figuresNamed("C", "Sword", "Ghost")
	other.Rate, other.Bindings[1].Model, other.Bindings[2].Model = doc.NewFrameRate(60), builtin.Sword, ""
	to := New(other)
	paste := func(binding string) ([]string, error) {
		where := clipboard.Destination{Path: filepath.Join(root, "b", "t.json"), Frame: 100, BindingID: binding}
		return pasted(t, from, to, filepath.Join(root, "a", "s.json"), where)
	}
	_, err := paste("Sword")
	assert.ErrorContains(t, err, "Sword cannot play Walk")
	_, err = paste("Ghost")
	assert.ErrorContains(t, err, "Ghost cannot play Walk: it has no model")
	_, err = paste("C")
	require.NoError(t, err)
	d := to.Document()
	assert.Equal(t, []string{"C Walk 100-160", "C Strike 144-200", "C Who goes there? 120-200", "C Hm. 200-220"}, script(d))
	assert.Equal(t, "../a/hm.wav", lipsync.Lines(d, "C")[1].Sound)
	assert.Empty(t, d.Bindings[0].Clips[1].Overrides, "the part that it was for is not here")

	notes, err := paste("")
	require.NoError(t, err)
	assert.Equal(t, []string{"A was not in this sequence, and has been added."}, notes)
}

// performance draws clips and lines for A, from frame 100 on. Neighbours may overlap, meet or lie apart.
func performance(t *rapid.T) *doc.Document {
	d := figuresNamed("A", "B")
	for n, start := rapid.IntRange(1, 5).Draw(t, "clips"), 100; n > 0; n-- {
		name, end := rapid.SampledFrom([]string{"Walk", "Idle", "Strike"}).Draw(t, "animation"), start+rapid.IntRange(12, 30).Draw(t, "length")
		c := doc.NewClip(fmt.Sprint("C", n), name, start, end)
		c.Loop, c.Mirror = rapid.Bool().Draw(t, "loop"), rapid.Bool().Draw(t, "mirror")
		d.Bindings[0].Clips, start = append(d.Bindings[0].Clips, c), end+rapid.IntRange(-6, 10).Draw(t, "gap")
	}
	for n, start := rapid.IntRange(1, 4).Draw(t, "lines"), 100; n > 0; n-- {
		end := start + rapid.IntRange(1, 30).Draw(t, "length")
		d, start = saying(t, d, "A", fmt.Sprint("Line ", n), start, end), end+rapid.IntRange(0, 3).Draw(t, "gap")
	}
	return d
}

func TestAMoveThereAndBackChangesNothing(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := performance(t)
		clips, lines := edit.ClipSet{}, doc.KeySet{}
		for _, c := range d.Bindings[0].Clips {
			clips[edit.ClipRef{BindingID: "A", ID: c.ID}] = rapid.Bool().Draw(t, "selected")
		}
		for i, l := range lipsync.Lines(d, "A") {
			if i == 0 || rapid.Bool().Draw(t, "selected") {
				lines.Add(l.TextKey)
			}
		}
		s := New(d)
		s.SelectKeys(lines, doc.KeyRef{})
		s.Blocks().SelectClips(clips, edit.ClipRef{})
		frames := rapid.IntRange(-100, 200).Draw(t, "frames")
		if s.Keys().Nudge(frames) != nil {
			require.Same(t, d, s.Document())
			return
		}
		require.Len(t, script(s.Document()), len(script(d)))
		require.NoError(t, s.Keys().Nudge(-frames))
		require.Equal(t, d.Bindings, s.Document().Bindings)
		require.Equal(t, script(d), script(s.Document()))
		require.Equal(t, testkit.Frames(d.Tracks[0]), testkit.Frames(s.Document().Tracks[0]))
		for i, l := range lipsync.Lines(s.Document(), "A") {
			require.Equal(t, lipsync.Lines(d, "A")[i].TextKey, l.TextKey)
		}
	})
}

func TestAPastePlaysAsItsSourceDid(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		s, by := New(performance(t)), rapid.IntRange(-100, 200).Draw(t, "frames")
		selectUpTo(s, 600)
		_, err := pasted(t, s, s, "", clipboard.Destination{Frame: 100 + by, BindingID: "B"})
		require.NoError(t, err)
		scene := public.Compile(s.Program(), public.Files(""))
		poser := scene.Poser()
		subtitle := func(track, frame int) string {
			sampler := s.Program().Track(track).Sampler()
			return sampler.Sample(float64(frame)).Value.Text()
		}
		for frame := 100; frame < 300; frame += 7 {
			require.Equal(t, subtitle(0, frame), subtitle(1, frame+by))
			for _, joint := range []string{"@rightHand", "@leftFoot", "@head"} {
				want, found := poser.Node(0, joint, scene.Frame(float64(frame)))
				got, _ := poser.Node(1, joint, scene.Frame(float64(frame+by)))
				require.True(t, found)
				wanted, played := want.World().Matrix(), got.World().Matrix()
				require.InDeltaSlice(t, wanted[:], played[:], 1e-4, "%s on frame %d", joint, frame)
			}
		}
	})
}
