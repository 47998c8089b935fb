package assets_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/check"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/project/names"
	"cueline/internal/variant"
)

// duel returns the example with its project, as a user gets them.
func duel(t *testing.T) variant.Source {
	d, err := assets.Example("duel")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "duel.json")
	require.NoError(t, os.CopyFS(filepath.Dir(path), assets.ExampleProject(d.ID)))
	p, err := project.Find(path)
	require.NoError(t, err)
	return variant.Source{Document: d, Path: path, Project: p, Models: pose.Files(path)}
}

func TestTheDuelIsCleanInEveryVariant(t *testing.T) {
	t.Parallel()
	source := duel(t)
	assert.Empty(t, source.Document.Waivers)
	assert.Empty(t, source.Project.Warnings())
	assert.Empty(t, names.Check(source.Document, source.Project))
	checker, err := check.New(source)
	require.NoError(t, err)
	result, err := checker.All(t.Context(), variant.Filter{}, nil)
	require.NoError(t, err)
	assert.Equal(t, "no faults in 36 variants", result.Summary())
}

func TestGettextAcceptsTheFrenchDuel(t *testing.T) {
	testkit.Need(t, "msgfmt")
	po := testkit.Path("assets", "examples", "duel", "locale", "fr.po")
	output, err := exec.CommandContext(t.Context(), "msgfmt", "--check", "-o", filepath.Join(t.TempDir(), "fr.mo"), po).CombinedOutput()
	require.NoError(t, err)
	assert.Empty(t, string(output))
}

func TestSkippingTheDuelFromAnyFrameStartsTheFightOnce(t *testing.T) {
	t.Parallel()
	const frames = 334
	want := doc.Parameters{
		{Name: "armed", Value: doc.StringValue("Challenger")}, {Name: "bFinal", Value: doc.BoolValue(false)},
		{Name: "round", Value: doc.FloatValue(1)},
	}
	playback, settings := engine.NewPlayback(engine.Compile(testkit.Export(t, duel(t).Document))), engine.DefaultSettings()
	start := playback.Play(settings, playback.NewCursor(settings).Cursor, engine.Forward).Cursor
	for frame := range frames + 1 {
		played := playback.Tick(settings, start, float64(frame)/30)
		skipped := playback.Skip(settings, played.Cursor)
		again := playback.Skip(settings, skipped.Cursor)
		events := slices.Concat(slices.Collect(played.Events()), slices.Collect(skipped.Events()), slices.Collect(again.Events()))
		require.Len(t, events, 1, "frame %d", frame)
		assert.Equal(t, "FightStart", events[0].Value.Text())
		assert.Equal(t, want, events[0].Parameters())
	}
}

func TestTheDuelHoldsForAnyPair(t *testing.T) {
	t.Parallel()
	source := duel(t)
	for _, name := range []string{
		"Knight.glb", "robot.glb", "human-female.glb", "human-kenney.glb", "AnimationLibrary_Godot_Standard.gltf", "makehuman-face.glb",
	} {
		source.Project.AddCharacter(testkit.Shared(t, "models", name))
	}
	source.Project.Languages = nil
	variants, count := source.Variants(variant.Filter{})
	require.Equal(t, 9*9*2, count)
	for v := range variants {
		scene, err := source.Scene(v)
		require.NoError(t, err)
		s := staging{t, scene.Poser(), v.Describe(source.Project)}
		champion, challenger := scene.Find("Binding.Champion"), scene.Find("Binding.Challenger")
		giving, taking := "@rightGrip", "@leftGrip"
		if v.Mirrored {
			giving, taking = taking, giving
		}
		s.showsFace(champion, 120, 150)
		s.showsFace(challenger, 195, 225)
		s.showsHead(champion, 60, 160, 176, 240, 275)
		s.showsHead(challenger, 60, 160, 176, 240, 275)
		s.holdsSword(champion, giving, 60, 150, 171, 176, 180)
		s.holdsSword(challenger, taking, 171, 176, 180, 210, 275)
	}
}

// staging asserts what a variant shows on frames of the edit.
type staging struct {
	t     *testing.T
	poser *pose.Poser
	name  string
}

// look returns the way that a character faces, and the way from its head to the camera, once it has asserted that the whole head shows.
func (s staging) look(binding int, frame float64) (face, toCamera mgl64.Vec3) {
	at := s.poser.Scene().EditFrame(frame)
	live, _ := s.poser.LiveCamera(at)
	camera := doc.Pose{Location: vectors.ToDoc(live.Origin), Rotation: euler.FromAxes(live.Axes), FieldOfView: live.FieldOfView}
	body := s.poser.Landmarks(binding, at)
	for _, point := range []mgl64.Vec3{body.Crown, body.Head.Mul(2).Sub(body.Crown)} {
		x, y, depth := testkit.Project(camera, 16.0/9, point)
		assert.True(s.t, depth > 0 && max(x, -x, y, -y) < 1, "%s: head %d is at %.2f, %.2f on frame %g", s.name, binding, x, y, frame)
	}
	return body.Face, live.Origin.Sub(body.Head).Normalize()
}

func (s staging) showsHead(binding int, frames ...float64) {
	for _, frame := range frames {
		s.look(binding, frame)
	}
}

func (s staging) showsFace(binding int, frames ...float64) {
	const widest = 0.25 // the cosine of 75°
	for _, frame := range frames {
		face, toCamera := s.look(binding, frame)
		assert.Greater(s.t, face.Dot(toCamera), widest, "%s: face %d on frame %g", s.name, binding, frame)
	}
}

func (s staging) holdsSword(binding int, grip string, frames ...float64) {
	scene := s.poser.Scene()
	for _, frame := range frames {
		at := scene.EditFrame(frame)
		hand, _ := s.poser.Node(binding, grip, at)
		gap := s.poser.Pose(scene.Find("Binding.Sword"), at).Origin.Sub(hand.Origin).Len()
		assert.Less(s.t, gap, 2.0, "%s: %s on frame %g", s.name, grip, frame)
	}
}
