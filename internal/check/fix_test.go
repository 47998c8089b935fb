package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/model/override"
	"cueline/internal/sys/parallel"
)

// fixesOf returns, by label, the fixes of Bob's first finding of a type.
func (s *scene) fixesOf(t *testing.T, kind *check.Type) map[string]*doc.Document {
	findings, err := s.checker(t).Variant(t.Context(), bob)
	require.NoError(t, err)
	i := slices.IndexFunc(findings, func(f check.Finding) bool { return f.Type == kind })
	require.GreaterOrEqual(t, i, 0)
	progress := 0.0
	fixes, err := s.checker(t).Fixes(parallel.WithProgress(t.Context(), func(done float64) { progress = done }), &findings[i])
	require.NoError(t, err)
	if slices.ContainsFunc(fixes, func(f check.Fix) bool { return strings.HasSuffix(f.Label, "in every variant") }) {
		assert.Positive(t, progress)
	}
	byLabel := map[string]*doc.Document{}
	for _, fix := range fixes {
		byLabel[fix.Label] = fix.Document
	}
	return byLabel
}

func (s *scene) requireCleanWith(t *testing.T, d *doc.Document) {
	require.NotNil(t, d)
	fixed := *s
	fixed.Document = d
	_, left := fixed.all(t)
	require.Empty(t, left)
}

// orbiting puts a camera 2.5 m from a head.
func orbiting(target string, yaw float64) []doc.Rig {
	orbit := doc.NewRig("Orbit", doc.RigOrbit)
	orbit.TargetBindingID, orbit.TargetNode, orbit.Yaw, orbit.Distance = target, "@head", yaw, 250
	return []doc.Rig{orbit, lookAtHead(target)}
}

func framing(subject string, turns bool, azimuth float64) []doc.Rig {
	r := doc.NewRig("Frame", doc.RigFrame)
	r.Subjects, r.TurnWithSubjects, r.Numbers = []string{subject}, turns, map[string]float64{"azimuth": azimuth}
	return []doc.Rig{r}
}

func TestTheCameraSwingsRoundWhatHidesAHead(t *testing.T) {
	// Each looks from 127°, as the camera's own location does.
	for name, rigs := range map[string][]doc.Rig{
		"orbit": orbiting("Hero", 127), "turning frame": framing("Hero", true, 37), "placed frame": framing("Hero", false, 0),
	} {
		t.Run(name, func(t *testing.T) {
			s := standOff().withRoster()
			s.Shots, s.binding("OnHero").Rigs = s.Shots[1:2], rigs
			s.box("Crate", -45, -40, 900).Overrides = forBob("location.z", doc.FloatValue(163))
			s.requireCleanWith(t, s.fixesOf(t, check.Occluded)["Swing the camera round for Bob"])
		})
	}
}

func TestACameraMovesToTheOtherSideOfTheLine(t *testing.T) {
	s := standOff().withRoster()
	s.binding("OnRival").Rigs = orbiting("Rival", -127)
	s.binding("OnRival").Rigs[0].Overrides = forBob("yaw", doc.FloatValue(-53))
	fixed := s.fixesOf(t, check.CrossesLine)["Move OnRival to the other side for Bob"]
	s.requireCleanWith(t, fixed)
	assert.InDelta(t, -127, override.All(fixed)[0].Value.Float(), 2)

	s.binding("OnRival").Rigs = framing("Rival", true, -37)
	s.binding("OnRival").Rigs[0].Overrides = forBob("azimuth", doc.FloatValue(37))
	s.requireCleanWith(t, s.fixesOf(t, check.CrossesLine)["Move OnRival to the other side for Bob"])
}

// reaching has the Hero reach for a bell that is too far for Bob alone.
func reaching(t *testing.T) *scene {
	s := planted(t, check.ContactMissed)
	s.Shots = s.Shots[:1]
	return s
}

func TestOneCharacterIsMovedByItsRestPoseOrItsPath(t *testing.T) {
	path := doc.NewRig("Path", doc.RigPath)
	path.Points, path.Progress = []doc.Vector{{Y: -200}, {Y: -100}}, 1
	for member, rigs := range map[string][]doc.Rig{"location.y": nil, "points.1.y": {path}} {
		s := reaching(t)
		s.binding("Hero").Rigs = append(rigs, s.binding("Hero").Rigs...)
		fixed := s.fixesOf(t, check.ContactMissed)["Move Hero closer for Bob"]
		s.requireCleanWith(t, fixed)
		assert.True(t, slices.ContainsFunc(override.All(fixed), func(e override.Entry) bool { return e.Member == member }), member)
		unchanged, err := override.Remove(fixed, override.All(fixed)...)
		require.NoError(t, err)
		assert.Equal(t, s.Tracks, unchanged.Tracks)
		assert.Equal(t, s.binding("Hero").Rest, unchanged.Bindings[0].Rest)
	}
}

func TestAFixThatHarmsAnotherVariantIsNotOffered(t *testing.T) {
	const everywhere = "Move Hero closer in every variant"
	s := reaching(t)
	s.Tracks[0] = s.Tracks[0].WithKeys(doc.NewKeys(doc.Keyframe{ID: "K", Value: doc.FloatValue(0)}.WithOverrides(
		forBob(doc.OverrideValue, doc.FloatValue(1)))))
	least := s.fixesOf(t, check.ContactMissed)[everywhere]
	s.requireCleanWith(t, least)

	// The Rival stands where that move would take Cy, so only one that goes past him will do.
	s.binding("Rival").Overrides = []doc.Override{{CharacterID: "Cy", BindingID: "Hero", Member: "location.y", Value: doc.FloatValue(-66)}}
	result, _ := s.all(t)
	require.Len(t, result.Faults, 1)
	offered := s.fixesOf(t, check.ContactMissed)[everywhere]
	s.requireCleanWith(t, offered)
	assert.Greater(t, offered.Bindings[0].Rest.Location.Y, least.Bindings[0].Rest.Location.Y+20)
}
