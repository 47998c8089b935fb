package tests

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/cli"
	"cueline/internal/dev/testkit"
	"cueline/internal/dev/voicetest"
)

// ask presses a shortcut, and answers its dialog.
func (d *desktop) ask(key string, texts ...string) {
	d.t.Helper()
	d.keys(key)
	d.fill(texts...)
}

// askCommand runs a command from the palette, and answers its dialog.
func (d *desktop) askCommand(words string, texts ...string) {
	d.t.Helper()
	d.command(words)
	d.fill(texts...)
}

func (d *desktop) goTo(frame string) { d.ask("ctrl+g", frame) }

func (d *desktop) selectByName(name string) { d.ask("ctrl+f", name) }

// speak selects a speaker and adds a voiced line. It waits for the lip sync, which the autosave shows at the cost of no input.
func (d *desktop) speak(speaker, text, sound string) {
	d.t.Helper()
	d.selectByName(speaker)
	d.ask("ctrl+l", text, sound)
	mouth := regexp.MustCompile(`(?i)Actor\.` + speaker + `",\s*"propertyPath": ?"Morph\.`)
	d.until("the lip sync of "+speaker, func() bool {
		return slices.ContainsFunc(d.recoveryCopies(), func(path string) bool {
			saved, _ := os.ReadFile(path) // it may just have been replaced
			return mouth.Match(saved)
		})
	})
}

// introSections are the sections of the manual's duel tutorial, step for step.
var introSections = []struct {
	heading string
	steps   func(d *desktop)
}{
	{"1. The scene", func(d *desktop) {
		d.keys("ctrl+n")
		d.untilTitle("Untitled")
		d.askCommand("duration", "426")
		d.ask("ctrl+s", "intro")
		d.untilTitle("intro.json –")
	}},
	{"2. Two fighters walk in", func(d *desktop) {
		d.askCommand("add actor", "Champion")
		d.askCommand("add actor", "Challenger")
		d.askCommand("walk in")
		d.selectByName("champion")
		d.askCommand("walk in")
	}},
	{"3. Close-ups and lines", func(d *desktop) {
		d.keys("alt+6")
		d.goTo("120")
		d.speak("champion", "Take it. You will need it.", "take.wav")
		d.keys("alt+1")
		d.goTo("185")
		d.keys("alt+4")
		d.goTo("245")
		d.speak("challenger", "You should have kept it.", "kept.wav")
		d.keys("alt+1")
	}},
	{"4. The crane", func(d *desktop) {
		d.keys("Home")
		d.command("orbit round")
		d.command("crane down")
	}},
	{"5. The sword", func(d *desktop) {
		d.askCommand("add prop", "Sword")
		d.ask("ctrl+shift+t", "champion right grip")
		d.goTo("210")
		d.command("hand over")
	}},
	{"6. The strike and the light", func(d *desktop) {
		colour, diamond := image.Pt(1150, 115), image.Pt(1266, 115)
		d.goTo("310")
		d.selectByName("challenger")
		d.ask("j", "strike")
		d.ask("shift+c", "wide")
		d.askCommand("add light")
		d.click(diamond, 1)
		d.goTo("328")
		d.click(colour, 1)
		d.fill("#FF3300")
	}},
	{"7. The hit", func(d *desktop) {
		d.selectByName("champion")
		d.ask("j", "hit")
		d.selectByName("wide")
		d.command("shake")
		d.command("slow motion")
	}},
	{"8. The end and the export", func(d *desktop) {
		d.keys("End")
		d.command("fade out")
		d.ask("shift+v", "FightStart")
		d.keys("ctrl+s")
		d.untilTitle("intro.json –")
		d.exported()
	}},
}

// record writes a voice of some syllables, each a fifth of a second and a short pause.
func (d *desktop) record(name string, vowels ...voicetest.Formants) {
	const rate = 16000
	var samples []float64
	for _, vowel := range vowels {
		samples = slices.Concat(samples, voicetest.Vowel(rate, 0.2, 120, vowel), voicetest.Silence(rate, 0.1))
	}
	require.NoError(d.t, os.WriteFile(filepath.Join(d.home, name), voicetest.WAV(rate, samples), 0o600))
}

func TestTheFightIntroTakesAtMost170Inputs(t *testing.T) {
	d := newDesktop(t, 1)
	d.record("take.wav", voicetest.E, voicetest.I, voicetest.U, voicetest.I, voicetest.I, voicetest.I)
	d.record("kept.wav", voicetest.U, voicetest.U, voicetest.A, voicetest.E, voicetest.I)
	d.open("before.json", testkit.Floats(0, 0))
	tutorial := string(testkit.ReadFile(t, testkit.Path("docs", "duel.md")))
	for _, section := range introSections {
		before := d.inputs
		section.steps(d)
		d.snapshot("intro " + section.heading)
		heading := fmt.Sprintf("## %s (%d inputs)\n", section.heading, d.inputs-before)
		assert.True(t, strings.Contains(tutorial, heading), "the tutorial lacks %q", heading)
	}
	assert.LessOrEqual(t, d.inputs, 170)
	assert.True(t, strings.Contains(tutorial, fmt.Sprintf("takes %d inputs", d.inputs)), "it takes %d inputs", d.inputs)
	d.keys("F4")
	d.goTo("324")
	d.snapshot("intro in Direct")

	checkIntro(t, testkit.Play(t, string(testkit.ReadFile(t, filepath.Join(d.home, "intro.export.json")))))
	var said bytes.Buffer
	assert.Zero(t, cli.Run(t.Context(), []string{"check", filepath.Join(d.home, "intro.json")}, nil, &said, &said), "%s", &said)
	assert.Contains(t, said.String(), "no faults")
}
