package check_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/dev/voicetest"
	"cueline/internal/variant"
)

// plant is one fault, which only Bob has.
type plant struct {
	kind  *check.Type
	plant func(t *testing.T, s *scene)
	want  string
	// amount is worked out by hand, to within a margin.
	amount, margin float64
	fixes          []string
}

var plants = []plant{
	{
		kind: check.SubjectOutOfFrame, want: "SubjectOutOfFrame OnHero Hero [[30 59]]", amount: 25, margin: 10,
		fixes: []string{"Widen the shot for Bob", "Aim at the head for Bob", "Widen the shot in every variant"},
		plant: func(_ *testing.T, s *scene) {
			s.binding("OnHero").Rigs[0].Overrides = forBob("offset.z", doc.FloatValue(-50))
		},
	},
	{
		kind: check.Occluded, want: "Occluded OnHero Hero Crate [[40 49]]", amount: 10,
		plant: func(_ *testing.T, s *scene) {
			s.box("Crate", 0, 0, 0)
			s.track("Crate", doc.PathLocation, "Hold",
				at(0, -75, 0, 900), at(40, -75, 0, 900).WithOverrides(forBob("z", doc.FloatValue(163))), at(50, -75, 0, 900))
		},
	},
	{
		kind: check.CameraInsideGeometry, want: "CameraInsideGeometry OnRival OnRival Crate [[70 79]]", amount: 10,
		plant: func(_ *testing.T, s *scene) {
			s.box("Crate", 0, 0, 0)
			s.track("Crate", doc.PathLocation, "Hold",
				at(0, -150, -100, 900), at(70, -150, -100, 900).WithOverrides(forBob("z", doc.FloatValue(160))), at(80, -150, -100, 900))
		},
	},
	{
		kind: check.CrossesLine, want: "CrossesLine OnRival Hero Rival [[60 60]]", amount: 56.3, margin: 2, // atan(150 / 100)
		plant: func(_ *testing.T, s *scene) {
			s.track("OnRival", doc.PathLocation, "Hold", at(0, -150, -100, 160).WithOverrides(forBob("x", doc.FloatValue(150))))
		},
	},
	{
		kind: check.ContactMissed, want: "ContactMissed Wide Hero Bell [[10 19]]", amount: 25, margin: 15,
		fixes: []string{"Move Hero closer for Bob"},
		plant: func(_ *testing.T, s *scene) {
			s.add("Bell", doc.BindingEntity, 0, -65, 135).StandIn = doc.StandInNone
			ik := doc.NewRig("IK", doc.RigIK)
			ik.Node, ik.TargetBindingID, ik.Overrides = "@rightHand", "Bell", forBob("offset.y", doc.FloatValue(40))
			s.binding("Hero").Rigs = []doc.Rig{ik}
			s.track("Hero", "Rig.IK.weight", "Hold", number(0, 0.9), number(10, 1), number(20, 0))
		},
	},
	{
		kind: check.FootSlide, want: "FootSlide Wide Hero [[10 20]]", amount: 20, margin: 1,
		plant: func(_ *testing.T, s *scene) {
			s.track("Hero", doc.PathLocation, "Straight", at(10, 0, -100, 0), at(20, 0, -100, 0).WithOverrides(forBob("y", doc.FloatValue(-120))))
		},
	},
	{
		kind: check.BodiesOverlap, want: "BodiesOverlap Wide Hero Rival [[5 14]]", amount: 18, margin: 5, // 28 cm deep, 10 apart
		fixes: []string{"Move Hero away for Bob"},
		plant: func(_ *testing.T, s *scene) {
			s.track("Rival", doc.PathLocation, "Hold",
				at(0, 0, 100, 0), at(5, 0, 100, 0).WithOverrides(forBob("y", doc.FloatValue(-90))), at(15, 0, 100, 0))
		},
	},
	{
		kind: check.SubtitleTooFast, want: "SubtitleTooFast OnHero Hero [[30 59]]", amount: 30,
		fixes: []string{"Lengthen the subtitle in every variant"},
		plant: func(_ *testing.T, s *scene) {
			long := forBob(doc.OverrideValue, doc.StringValue("Thirty characters, every one!!"))
			s.track("Hero", doc.PathSubtitle, "", text(30, "Twenty are just fine").WithOverrides(long), text(60, ""))
		},
	},
	{
		kind: check.LineOverruns, want: "LineOverruns OnHero Hero [[30 74]]", amount: 0.5,
		fixes: []string{"Lengthen the subtitle in every variant"},
		plant: func(t *testing.T, s *scene) {
			s.withSounds(t)
			s.track("Hero", doc.PathSubtitle, "", text(30, "Hello"), text(60, ""))
			s.track("Hero", "", "", text(30, "short.wav").WithOverrides(forBob(doc.OverrideValue, doc.StringValue("long.wav"))))
		},
	},
}

// withSounds puts the scene beside short.wav, of 1 second, and long.wav, of 1.5.
func (s *scene) withSounds(t *testing.T) {
	s.path = filepath.Join(t.TempDir(), "scene.json")
	for name, seconds := range map[string]float64{"short.wav": 1, "long.wav": 1.5} {
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(s.path), name), voicetest.WAV(8000, voicetest.Silence(8000, seconds)), 0o600))
	}
}

func TestEveryTypeIsPlanted(t *testing.T) {
	for _, kind := range check.Types {
		assert.True(t, slices.ContainsFunc(plants, func(p plant) bool { return p.kind == kind }), kind.Name)
	}
}

func TestAPlantedFaultIsFoundInItsVariantsAndNothingElse(t *testing.T) {
	for _, p := range plants {
		t.Run(p.kind.Name, func(t *testing.T) {
			s := standOff().withRoster()
			p.plant(t, s)
			result, findings := s.all(t)
			require.Empty(t, result.Failures)
			assert.Equal(t, 6, result.Variants)
			require.Len(t, findings, 2)
			for side, f := range findings {
				assert.Equal(t, p.want, brief(&f))
				assert.Equal(t, variant.Variant{Cast: map[string]string{"Hero": "Bob"}, Mirrored: side == 1}, f.Variant)
				assert.InDelta(t, p.amount, f.Amount, p.margin+1e-6)
				assert.True(t, f.Shows(f.Frame))
			}
			require.Len(t, result.Faults, 1)
			assert.Equal(t, "whenever Bob is the Hero", result.Faults[0].When)
		})
	}
}

func TestAFixRemovesItsFinding(t *testing.T) {
	for _, p := range plants {
		t.Run(p.kind.Name, func(t *testing.T) {
			s := standOff().withRoster()
			p.plant(t, s)
			_, findings := s.all(t)
			for _, f := range findings {
				fixes, err := s.checker(t).Fixes(t.Context(), &f)
				require.NoError(t, err)
				var labels []string
				for _, fix := range fixes {
					labels = append(labels, fix.Label)
				}
				assert.Subset(t, labels, p.fixes)
				if len(p.fixes) > 0 && len(fixes) > 0 {
					fixed := *s
					fixed.Document = fixes[0].Document
					result, left := fixed.all(t)
					assert.Empty(t, result.Failures)
					assert.Empty(t, left, "on both sides, after %s", fixes[0].Label)
				}
			}
		})
	}
}

func TestAnOverrideLeavesOtherCharactersAsTheyWere(t *testing.T) {
	s := standOff().withRoster()
	plants[0].plant(t, s)
	_, findings := s.all(t)
	fixes, err := s.checker(t).Fixes(t.Context(), &findings[1])
	require.NoError(t, err)
	s.Document = fixes[0].Document
	fieldOfView := func(character string) float64 {
		posed, err := s.source().Scene(variant.Variant{}.With("Hero", character))
		require.NoError(t, err)
		camera, _ := posed.Poser().LiveCamera(posed.EditFrame(40))
		return camera.FieldOfView
	}
	assert.Equal(t, 30.0, fieldOfView("Ann"))
	assert.Greater(t, fieldOfView("Bob"), 35.0)
}

func TestTheExamplesAreClean(t *testing.T) {
	for _, name := range assets.ExampleNames() {
		d, err := assets.Example(name)
		require.NoError(t, err)
		assert.Empty(t, (&scene{Document: d}).found(t), name)
	}
}
