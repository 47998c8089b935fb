package players_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTenThousandRollbacksChangeNoResult(t *testing.T) {
	s, r := newScript(t), rand.New(rand.NewPCG(3, 25))
	s.command("rollback", s.export(t, example("duel")), 10_000)
	for range 5 {
		s.command("rollback", s.add(t, randomFlow(t, r)), 10_000)
	}
	counts := decodeLines[struct{ Rollbacks, Fired, Repeated int }](t, s.output(t, cPlayer))
	require.Len(t, counts, 6)
	for _, c := range counts {
		assert.Equal(t, 10_000, c.Rollbacks)
		assert.Positive(t, c.Fired)
		assert.Greater(t, c.Repeated, c.Fired, "events were simulated again, and told from new ones")
	}
}

// A second is 10 frames. A wait on frame 40 loops over 30..40, with the cosmetic Spark in it.
const waitingScene = `{"format": "cueline.sequence", "version": 1,
"manifest": {"cosmeticTracks": ["C"], "markers": [{"name": "W", "frame": 40, "kind": "Wait", "loopFrames": 10}]},
"sequence": {"sequenceId": "S", "tickResolutionFps": 10, "durationFrames": 100, "bindings": [{"bindingId": "G", "bindingKind": "Global"}],
"tracks": [
{"trackId": "E", "trackType": "Event", "bindingId": "G", "keyframes": [
	{"keyframeId": "Start", "frameNumber": 10, "valueType": "Name", "nameValue": "Start"},
	{"keyframeId": "Fight", "frameNumber": 50, "valueType": "Name", "nameValue": "Fight"}]},
{"trackId": "C", "trackType": "Event", "bindingId": "G", "keyframes": [
	{"keyframeId": "Spark", "frameNumber": 35, "valueType": "Name", "nameValue": "Spark"}]}]}}`

func TestNoEventIsNewTwiceWhenAPredictionWasWrong(t *testing.T) {
	ids := map[string]int{"Start": 0, "Spark": 1, "Fight": 2}
	for _, p := range allPlayers {
		for steps, want := range map[string]string{
			// An event in brackets is one that is simulated again.
			"play save tick=1 restore tick=1":                                "Start (Start)",
			"play save skip restore tick=4 release tick=3":                   "Start Fight (Start) Spark Spark (Fight)",
			"play tick=4 save tick=2 restore tick=3":                         "Start Spark Spark Spark (Spark) (Spark) Spark",
			"play tick=4 save tick=2 restore release tick=3":                 "Start Spark Spark Spark (Spark) Fight",
			"play tick=4 save release tick=3 restore tick=1 release tick=3":  "Start Spark Spark Fight (Spark) Spark (Fight)",
			"--loop --end 20 play save tick=4 restore tick=6":                "Start Start (Start) (Start) Start",
			"play tick=2 save scrub=0 play tick=2 restore scrub=5 play skip": "Start Start (Start) Fight",
		} {
			s := newScript(t)
			s.command("play", s.add(t, []byte(waitingScene)), steps)
			var got []string
			for _, line := range decodeLines[struct{ Events []firedEvent }](t, s.output(t, p)) {
				for _, e := range line.Events {
					assert.Equal(t, ids[e.Value], e.ID)
					got = append(got, fmt.Sprintf(map[bool]string{true: "%s", false: "(%s)"}[e.BNew], e.Value))
				}
			}
			assert.Equal(t, want, strings.Join(got, " "), "%s: %s", p.name, steps)
		}
	}
}

type firedEvent struct {
	ID    int
	Value string
	BNew  bool
}

func TestBothPlayersGiveEventsTheSameIdsAndPasses(t *testing.T) {
	s, r := newScript(t), rand.New(rand.NewPCG(4, 25))
	for range 30 {
		args := randomSteps(r)
		args = slices.Insert(args, len(args)-40, "save")
		s.command("play", s.add(t, randomFlow(t, r)), words(slices.Insert(args, len(args)-20, "restore"))...)
	}
	assert.Empty(t, difference(decodeLines[any](t, s.output(t, cPlayer)), decodeLines[any](t, s.output(t, jsPlayer))))
}
