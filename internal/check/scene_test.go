package check_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/check"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// files is shared by the tests, so that each model is read once.
var files = pose.Files("")

// scene is a document in the making, at 30 frames a second.
type scene struct {
	*doc.Document
	project *project.Project
	path    string
	// models are found before files.
	models map[string]*pose.Model
}

func newScene(frames int) *scene {
	s := &scene{Document: doc.New(doc.NewSequence("Test", "Test", 30, frames)), models: map[string]*pose.Model{}}
	s.Specs = append(s.Specs, doc.Spec{ID: "Hold", Mode: doc.ModeStep}, doc.Spec{ID: "Straight", Mode: doc.ModeLinear})
	return s
}

// standOff is clean. Hero and Rival face each other 2 m apart, in a wide shot and then a close-up of each, for 30 frames each.
func standOff() *scene {
	s := newScene(90)
	s.actor("Hero", builtin.Figure, 0, -100, 90).Rebindable = true
	s.actor("Rival", builtin.Rival, 0, 100, -90)
	s.camera("Wide", -600, 0, 120, 60)
	s.camera("OnHero", -150, 100, 160, 30).Rigs = []doc.Rig{lookAtHead("Hero")}
	s.camera("OnRival", -150, -100, 160, 30).Rigs = []doc.Rig{lookAtHead("Rival")}
	for i, id := range []string{"Wide", "OnHero", "OnRival"} {
		s.Shots = append(s.Shots, doc.Shot{ID: id, CameraBindingID: id, InFrame: 30 * i, OutFrame: 30*i + 30})
	}
	return s
}

// withRoster lets Ann, Bob and Cy play the Hero.
func (s *scene) withRoster() *scene {
	s.project = &project.Project{Path: project.FileName}
	for _, id := range []string{"Ann", "Bob", "Cy"} {
		s.project.Characters = append(s.project.Characters, project.Character{ID: id, Model: builtin.Figure})
	}
	return s
}

func (s *scene) add(id string, kind doc.BindingKind, x, y, z float64) *doc.Binding {
	b := doc.NewBinding(id, kind, "Thing."+id)
	b.Rest = new(doc.DefaultPose())
	b.Rest.Location = doc.Vector{X: x, Y: y, Z: z}
	s.Bindings = append(s.Bindings, b)
	return s.binding(id)
}

func (s *scene) binding(id string) *doc.Binding { return &s.Bindings[s.BindingIndex(id)] }

func (s *scene) actor(id, model string, x, y, yaw float64) *doc.Binding {
	b := s.add(id, doc.BindingEntity, x, y, 0)
	b.Model, b.Rest.Rotation.Yaw = model, yaw
	idle := doc.NewClip("Idle", "Idle", 0, s.Duration)
	idle.Source, idle.Loop = builtin.Figure, true
	b.Clips = []doc.Clip{idle}
	return b
}

func (s *scene) camera(id string, x, y, z, fieldOfView float64) *doc.Binding {
	b := s.add(id, doc.BindingCamera, x, y, z)
	b.Rest.FieldOfView = fieldOfView
	return b
}

// box is 40 cm on each side.
func (s *scene) box(id string, x, y, z float64) *doc.Binding {
	b := s.add(id, doc.BindingEntity, x, y, z)
	b.StandIn = doc.StandInBox
	return b
}

func lookAtHead(target string) doc.Rig {
	r := doc.NewRig("LookAt", doc.RigLookAt)
	r.TargetBindingID, r.TargetNode = target, "@head"
	return r
}

// track adds one with keys that all have one ease.
func (s *scene) track(binding, path, ease string, keys ...doc.Keyframe) {
	kind, id := doc.TrackProperty, binding+"."+path
	if strings.HasPrefix(path, "Transform.") {
		kind = doc.TrackTransform
	} else if path == "" {
		kind = doc.TrackAudio
	}
	for i := range keys {
		keys[i].ID, keys[i].InterpolationID = fmt.Sprint(id, i), ease
	}
	s.Tracks = append(s.Tracks, doc.NewTrack(id, id, kind, binding, path, keys...))
}

func at(frame int, x, y, z float64) doc.Keyframe {
	return doc.NewKeyframe(frame, doc.VectorValue(x, y, z), "")
}
func number(frame int, v float64) doc.Keyframe { return doc.NewKeyframe(frame, doc.FloatValue(v), "") }
func text(frame int, v string) doc.Keyframe    { return doc.NewKeyframe(frame, doc.StringValue(v), "") }

// forBob overrides a member while Bob is the Hero.
func forBob(member string, value doc.Value) []doc.Override {
	return []doc.Override{{CharacterID: "Bob", BindingID: "Hero", Member: member, Value: value}}
}

func (s *scene) source() variant.Source {
	models := func(name string) (*pose.Model, error) {
		if model := s.models[name]; model != nil {
			return model, nil
		}
		return files(name)
	}
	return variant.Source{Document: s.Document, Path: s.path, Project: s.project, Models: models}
}

func (s *scene) checker(t testing.TB) *check.Checker {
	t.Helper()
	c, err := check.New(s.source())
	require.NoError(t, err)
	return c
}

// findings returns those of the scene as authored.
func (s *scene) findings(t testing.TB) []check.Finding {
	t.Helper()
	findings, err := s.checker(t).Variant(t.Context(), variant.Variant{})
	require.NoError(t, err)
	return findings
}

// found returns each of them as brief does.
func (s *scene) found(t testing.TB) (list []string) {
	t.Helper()
	for _, f := range s.findings(t) {
		list = append(list, brief(&f))
	}
	return list
}

// all checks every variant.
func (s *scene) all(t testing.TB) (result *check.Result, findings []check.Finding) {
	t.Helper()
	result, err := s.checker(t).All(t.Context(), variant.Filter{}, func(f *check.Finding) error {
		findings = append(findings, *f)
		return nil
	})
	require.NoError(t, err)
	return result, findings
}

// brief gives a finding's type, shot, bindings and frames.
func brief(f *check.Finding) string {
	words := slices.DeleteFunc([]string{f.Type.Name, f.ShotID, f.BindingID, f.OtherBindingID}, func(s string) bool { return s == "" })
	return fmt.Sprint(strings.Join(words, " "), " ", f.Ranges)
}

func shared(t testing.TB, name string) string {
	t.Helper()
	return filepath.ToSlash(testkit.Shared(t, "models", name))
}

// knightSpares are the weapons that the Knight's file holds besides the Knight.
var knightSpares = strings.Fields("1H_Sword_Offhand Badge_Shield Rectangle_Shield Round_Shield Spike_Shield 1H_Sword 2H_Sword")
