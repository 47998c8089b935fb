package check_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/check"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

func planted(t *testing.T, kind *check.Type) *scene {
	s := standOff().withRoster()
	plants[slices.IndexFunc(plants, func(p plant) bool { return p.kind == kind })].plant(t, s)
	return s
}

var bob = variant.Variant{}.With("Hero", "Bob")

func TestAWaiverHoldsUntilTheFaultGrows(t *testing.T) {
	s := planted(t, check.FootSlide)
	result, _ := s.all(t)
	_, err := s.checker(t).Waive(result.Faults[0], " ")
	require.ErrorContains(t, err, "needs a reason")
	s.Document, err = s.checker(t).Waive(result.Faults[0], "He is on ice")
	require.NoError(t, err)
	assert.Equal(t, []doc.Casting{{BindingID: "Hero", CharacterID: "Bob"}}, s.Waivers[0].Cast)
	assert.False(t, s.Waivers[0].Mirrored.Set)
	result, findings := s.all(t)
	assert.Empty(t, findings)
	assert.Equal(t, "no faults in 6 variants, with 1 waiver", result.Summary())

	slide := func(character string, y float64) {
		s.Tracks = nil
		key := at(20, 0, -100, 0).WithOverrides([]doc.Override{{CharacterID: character, Member: "y", Value: doc.FloatValue(y)}})
		s.track("Hero", doc.PathLocation, "Straight", at(10, 0, -100, 0), key)
		result, findings = s.all(t)
	}
	slide("Bob", -115)
	assert.Empty(t, findings, "it has shrunk")
	slide("Ann", -115)
	assert.Len(t, findings, 2, "another character has it")
	assert.Len(t, result.StaleWaivers, 1)
	slide("Bob", -122)
	require.Len(t, findings, 2)
	assert.Contains(t, findings[0].Message(), "more than its waiver accepts")

	s.Document, err = s.checker(t).Waive(result.Faults[0], "More ice")
	require.NoError(t, err)
	require.Len(t, s.Waivers, 1)
	assert.InDelta(t, 22, s.Waivers[0].Amount, 1)
	assert.Nil(t, check.DeleteWaiver(s.Document, s.Waivers[0].ID).Waivers)
}

func TestAWaiverOfOneVariantCoversNoOther(t *testing.T) {
	s := planted(t, check.Occluded)
	c := s.checker(t)
	findings, err := c.Variant(t.Context(), bob)
	require.NoError(t, err)
	s.Document, err = c.Waive(c.FaultOf(&findings[0]), "A reveal")
	require.NoError(t, err)
	result, _ := s.all(t)
	require.Len(t, result.Faults, 1)
	assert.Equal(t, "Crate hides Hero's head for 10 frames, whenever Bob is the Hero, but only mirrored.", result.Faults[0].Message())
}

func TestTheProjectSetsThresholds(t *testing.T) {
	s := planted(t, check.Occluded)
	s.project.Thresholds = map[string]float64{"Occluded": 10}
	_, findings := s.all(t)
	assert.Empty(t, findings)

	for want, thresholds := range map[string]map[string]float64{
		`did you mean "Occluded"?`: {"Ocluded": 1}, "must be 0 or more": {"FootSlide": -1},
	} {
		s.project.Thresholds = thresholds
		_, err := check.New(s.source())
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatCannotBeCheckedNeverPasses(t *testing.T) {
	for want, change := range map[string]func(s *scene){
		"gone.glb":            func(s *scene) { s.add("Set", doc.BindingEntity, 0, 0, 0).Model = "gone.glb" },
		"gone.wav":            func(s *scene) { s.track("Hero", "", "", text(3, "gone.wav")) },
		`no animation "Jig"`:  func(s *scene) { s.binding("Hero").Clips[0].Animation = "Jig" },
		"Nobody":              func(s *scene) { s.binding("OnHero").Rigs[0].TargetBindingID = "Nobody" },
		"plays at most":       func(s *scene) { s.Shots[0].LengthFrames = doc.Some(check.MaxFrames) },
		"no reason":           func(s *scene) { s.Waivers = []doc.Waiver{{ID: "W", Type: "Occluded"}} },
		"no type of finding;": func(s *scene) { s.Waivers = []doc.Waiver{{ID: "W", Type: "Ugly", Reason: "Art"}} },
	} {
		s := standOff()
		change(s)
		c, err := check.New(s.source())
		if err == nil {
			_, err = c.Variant(t.Context(), variant.Variant{})
		}
		assert.ErrorContains(t, err, want)
	}
	source := standOff().source()
	source.Models = func(string) (*pose.Model, error) { return nil, nil }
	c, err := check.New(source)
	require.NoError(t, err)
	_, err = c.Variant(t.Context(), variant.Variant{})
	assert.ErrorContains(t, err, "has not loaded")
}

func TestOneMissingCharacterDoesNotStopTheRest(t *testing.T) {
	s := planted(t, check.Occluded)
	s.project.Characters[0].Model = "gone.glb"
	result, findings := s.all(t)
	assert.Len(t, findings, 2)
	require.Len(t, result.Failures, 1)
	assert.True(t, strings.HasPrefix(result.Failures[0].Error(), "whenever Ann is the Hero: "), result.Failures[0].Error())
	assert.Equal(t, "1 fault in 6 variants, of which 2 could not be checked", result.Summary())
}

func TestTooManyVariantsAndCancelling(t *testing.T) {
	s := standOff().withRoster()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.checker(t).All(ctx, variant.Filter{}, nil)
	require.ErrorIs(t, err, context.Canceled)
	_, err = s.checker(t).Variant(ctx, bob)
	require.ErrorIs(t, err, context.Canceled)

	for i := range 12 {
		s.actor(fmt.Sprint("Extra", i), builtin.Figure, 0, 0, 0).Rebindable = true
	}
	_, err = s.checker(t).All(t.Context(), variant.Filter{}, nil)
	assert.ErrorIs(t, err, check.ErrTooManyVariants)
}

func TestAFrameHasTheFindingsThatShowOnIt(t *testing.T) {
	for _, p := range plants {
		c := planted(t, p.kind).checker(t)
		whole, err := c.Variant(t.Context(), bob)
		require.NoError(t, err)
		first, last := whole[0].Frames()[0], whole[0].Frames()[1]
		for _, frame := range []int{first - 1, first, last, last + 1} {
			findings, err := c.Frame(t.Context(), bob, frame)
			require.NoError(t, err)
			assert.Equal(t, whole[0].Shows(frame), check.Score(findings) >= 1, "%s on frame %d", p.kind.Name, frame)
		}
	}
}

func TestSharedResultsAreThoseOfEachVariantAlone(t *testing.T) {
	s := standOff().withRoster()
	s.project.Characters[2].Model = builtin.Short
	s.binding("Rival").Rebindable = true
	// The Rival slides only while Bob is the Hero, and the Hero further for Cy's sake.
	s.track("Rival", doc.PathLocation, "Straight", at(10, 0, 100, 0), at(20, 0, 100, 0).WithOverrides(forBob("y", doc.FloatValue(120))))
	s.track("Hero", doc.PathLocation, "Straight", at(10, 0, -100, 0),
		at(20, 0, -105, 0).WithOverrides([]doc.Override{{CharacterID: "Cy", Member: "y", Value: doc.FloatValue(-130)}}))
	_, together := s.all(t)
	var alone []check.Finding
	variants, _ := s.source().Variants(variant.Filter{})
	for v := range variants {
		findings, err := s.checker(t).Variant(t.Context(), v)
		require.NoError(t, err)
		alone = append(alone, findings...)
	}
	assert.Len(t, together, 18+6)
	assert.Equal(t, alone, together)
}

func TestAWalkThatSlidesIsFixedByMatchingItsStride(t *testing.T) {
	s := newScene(60)
	hero := s.actor("Hero", builtin.Figure, 0, 0, 0)
	hero.Clips[0].Animation = "Walk"
	s.track("Hero", doc.PathLocation, "Straight", at(0, 0, 0, 0), at(60, 120, 0, 0))
	findings := s.findings(t)
	require.Len(t, findings, 1)
	fixes, err := s.checker(t).Fixes(t.Context(), &findings[0])
	require.NoError(t, err)
	require.Len(t, fixes, 1)
	assert.True(t, fixes[0].Document.Bindings[0].Clips[0].MatchStride)
}

func TestAHandOverIsBroughtWithinReach(t *testing.T) {
	s := standOff().withRoster()
	s.Shots = s.Shots[:1]
	s.project.Characters[1].Model = builtin.Short
	s.add("Middle", doc.BindingEntity, 0, 0, 125).StandIn = doc.StandInNone
	for id, y := range map[string]float64{"Hero": -38, "Rival": 30} {
		ik := doc.NewRig("IK", doc.RigIK)
		ik.Node, ik.TargetBindingID = "@rightGrip", "Middle"
		s.binding(id).Rigs, s.binding(id).Rest.Location.Y = []doc.Rig{ik}, y
	}
	result, findings := s.all(t)
	require.Len(t, result.Faults, 1)
	fixes, err := s.checker(t).Fixes(t.Context(), &findings[1])
	require.NoError(t, err)
	require.NotEmpty(t, fixes)
	assert.Equal(t, "Move the meeting point for Bob", fixes[0].Label)
	s.Document = fixes[0].Document
	_, findings = s.all(t)
	assert.Empty(t, findings)
}

func TestValidationWarnsOfAMissedContact(t *testing.T) {
	s := planted(t, check.ContactMissed)
	posed, err := s.source().Scene(bob)
	require.NoError(t, err)
	issues, err := check.OutOfReach(t.Context(), posed, nil)
	require.NoError(t, err)
	require.Len(t, issues, 1)
	assert.Equal(t, engine.TargetOutOfReach, issues[0].Type)
	assert.Contains(t, issues[0].Message, "out of reach")

	issues, err = check.OutOfReach(t.Context(), posed, &project.Project{Thresholds: map[string]float64{"ContactMissed": 100}})
	require.NoError(t, err)
	assert.Empty(t, issues)
}
