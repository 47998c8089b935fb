package inspector

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/export"
	"cueline/internal/model/kinds"
	"cueline/internal/view/selected"
	"cueline/ui/internal/rigging"
)

func TestTypingSetsTheRestValueUntilTheKeyButtonAnimatesIt(t *testing.T) {
	b, s, in := newInspector(t, session.Untitled())
	require.NoError(t, s.Outline().AddBinding(doc.BindingEntity, "Hero"))
	location, x := valueOf(in.context, doc.PathLocation), in.Form().Entries()[0]
	b.Enter(x, "100")
	assert.Empty(t, s.Document().Tracks)
	assert.Equal(t, 100.0, s.Document().Bindings[1].Rest.Location.X)
	assert.Equal(t, selected.NotAnimated, location.State())

	require.NoError(t, location.ToggleKey())
	assert.Equal(t, selected.KeyedHere, location.State())
	s.Scrub(60)
	assert.Equal(t, selected.Animated, location.State())
	b.Enter(x, "300")
	s.Scrub(30)
	assert.Equal(t, "200", x.Text, "half way, by symmetry")
	assert.Equal(t, "Scene > Hero: Actor", in.Heading())

	for _, frame := range []float64{0, 60} {
		s.Scrub(frame)
		require.NoError(t, location.ToggleKey())
	}
	assert.Empty(t, s.Document().Tracks)
	assert.Equal(t, doc.VectorValue(300, 0, 0), location.Get(), "the last key's value stays")
}

func TestALightHasOneColourUntilItIsKeyed(t *testing.T) {
	b, s, in := newInspector(t, session.Untitled())
	require.NoError(t, s.Change("Add light", func(*doc.Document) (*doc.Document, error) {
		return rigging.Stage(b.Editor).Add(cast.Newcomer{Kind: doc.BindingEntity, Family: "Light", Name: "Torch", StandIn: doc.StandInLight})
	}))
	s.SelectBinding(1)
	colour, code := valueOf(in.context, doc.PathLightColor), in.Form().Entries()[0]
	s.Scrub(100)
	b.Enter(code, "#FF0000")
	assert.Equal(t, doc.VectorValue(1, 0, 0), testkit.ValueAt(s.Document(), 0))
	assert.Equal(t, selected.NotAnimated, colour.State())
	baked, err := export.Bake(t.Context(), export.Request{Scene: b.Editor.Scene()})
	require.NoError(t, err)
	inGame := map[string]doc.Value{}
	for _, track := range baked.Document.Tracks {
		inGame[track.Path] = track.Keys.At(0).Value
	}
	assert.Subset(t, inGame, map[string]doc.Value{"Light.Color": doc.VectorValue(1, 0, 0), "Light.Intensity": doc.FloatValue(1)})

	require.NoError(t, colour.ToggleKey())
	s.Scrub(120)
	b.Enter(code, "#0000FF")
	assert.Equal(t, []int{100, 120}, testkit.Frames(s.Document().Tracks[0]))
	assert.Equal(t, doc.VectorValue(0, 0, 1), testkit.ValueAt(s.Document(), 120))

	require.NoError(t, colour.ToggleKey())
	s.Scrub(100)
	require.NoError(t, colour.ToggleKey())
	assert.Equal(t, selected.NotAnimated, colour.State())
	assert.Equal(t, doc.VectorValue(1, 0, 0), colour.Get())
	assert.True(t, s.Program().Report().Valid())
}

func TestEveryKindOfValueIsKeyedAndUnkeyedWithNoJump(t *testing.T) {
	for path, value := range map[string]doc.Value{
		doc.PathRotation: doc.RotatorValue(1, 2, 3), doc.PathScale: doc.VectorValue(2, 2, 2), doc.PathFieldOfView: doc.FloatValue(40),
		doc.PathVisibility: doc.BoolValue(false), doc.PathAperture: doc.FloatValue(8), doc.PathFade: doc.FloatValue(0.5),
		doc.PathLightIntensity: doc.FloatValue(3), "Rig.Shake.weight": doc.FloatValue(0.25), "Morph.smile": doc.FloatValue(0.75),
	} {
		d := session.Untitled()
		b := doc.NewBinding("B", doc.BindingEntity, "B")
		if offers := kinds.OfPath(path).Bindings; len(offers) == 1 {
			b.Kind = offers[0]
		}
		if b.Kind != doc.BindingGlobal {
			b.Rigs = []doc.Rig{doc.NewRig("Shake", doc.RigShake)}
		}
		d.Bindings = []doc.Binding{b}
		_, s, in := newInspector(t, d)
		s.SelectBinding(0)
		s.Scrub(20)
		v := valueOf(in.context, path)
		require.NoError(t, v.Apply("Set", v.Set(value, true)), path)
		for _, want := range []selected.KeyState{selected.NotAnimated, selected.KeyedHere, selected.NotAnimated} {
			assert.Equal(t, want, v.State(), path)
			assert.Equal(t, value, v.Get(), path)
			require.NoError(t, v.ToggleKey(), path)
		}
		s.Scrub(40)
		require.ErrorContains(t, v.Apply("Set", v.Set(kinds.OfPath(path).Default, false)), "no key", path)
		assert.True(t, s.Program().Report().Valid(), path)
	}
}

func TestTypingTheNumberThatShowsKeysItsChannelAlone(t *testing.T) {
	b, s, in := newInspector(t, session.Untitled())
	require.NoError(t, s.Outline().AddBinding(doc.BindingEntity, "Hero"))
	fields := in.Form().Entries()
	require.NoError(t, valueOf(in.context, doc.PathLocation).ToggleKey())
	s.Scrub(100)
	b.Enter(fields[0], "300")
	b.Enter(fields[1], "0")
	s.Scrub(200)
	b.Enter(fields[0], "300")
	var frames [][]int
	for _, track := range s.Document().Tracks {
		frames = append(frames, testkit.Frames(track))
	}
	assert.Equal(t, [][]int{{0, 100, 200}, {0, 100}, {0}}, frames)
}

func TestAValueThatIsKeyedByADragShowsItsCurve(t *testing.T) {
	b, s, in := newInspector(t, session.Untitled())
	require.NoError(t, s.Outline().AddBinding(doc.BindingEntity, "Hero"))
	v, run := valueOf(in.context, doc.PathLocation), s.Adjust()
	_, err := run.Preview(v.ToggleKey)
	require.NoError(t, err)
	require.NoError(t, run.Apply(v.ToggleKey))
	assert.Equal(t, []int{0}, b.Editor.ShownTracks())
}

// heldWorker starts no job until the test runs it.
type heldWorker struct{ run func() }

func (w *heldWorker) Compute(_ string, job func(context.Context) error, done func(error)) {
	w.run = func() { done(job(context.Background())) }
}

func (*heldWorker) Report(error) {}

func TestAnEditOfTheSelectedKeysIsLongWork(t *testing.T) {
	b, s, in := newInspector(t, testkit.Floats(0, 1, 10, 2))
	worker := &heldWorker{}
	s.Worker = worker
	s.SelectKeys(testkit.Keys("K0", "K1"), doc.KeyRef{})
	b.Enter(in.Form().Entries()[1], "*=3")
	assert.Equal(t, doc.FloatValue(2), testkit.ValueAt(s.Document(), 10))
	worker.run()
	assert.Equal(t, doc.FloatValue(6), testkit.ValueAt(s.Document(), 10))
}
