package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"cueline/assets"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/view/layouts"
)

// frames is what a real window drew.
type frames struct {
	rate float64
	// seconds is the median time that a frame kept the window busy, which no cap on the rate limits.
	seconds float64
	// stage is the stage's size.
	stage string
}

const smallScreen, largeScreen = "1280x720", "1440x900"

// windowRunner returns what runs some work in a real window. The ui package's test program
// shows it, since only that package may import Fyne.
// It takes further settings of the environment.
func (b *bench) windowRunner() func(screen, work, subject string, settings ...string) frames {
	program := filepath.Join(b.folder, "ui.test")
	b.output(nil, "go", "test", "-c", "-o", program, "./ui")
	return func(screen, work, subject string, settings ...string) frames {
		best := frames{seconds: math.Inf(1)}
		for range 3 {
			out := b.output(nil, "xvfb-run", slices.Concat([]string{"-a", "-s", "-screen 0 " + screen + "x24", "env",
				"HOME=" + must(os.MkdirTemp(b.folder, "home")), "XDG_SESSION_TYPE=x11",
				"CUELINE_FRAME_RATE=" + work, "CUELINE_FRAME_WINDOW=" + screen, "CUELINE_FRAME_SUBJECT=" + subject},
				settings, []string{program})...)
			var f frames
			must(fmt.Sscan(string(out), &f.rate, &f.seconds, &f.stage))
			best = frames{max(best.rate, f.rate), min(best.seconds, f.seconds), f.stage}
		}
		return best
	}
}

// window counts frames in a real window.
func (b *bench) window() {
	const small, large = smallScreen, largeScreen
	show := b.windowRunner()
	base, ours := show(small, "line", small), show(small, "play", b.file)
	atLeast("Playback in the real window", fmt.Sprintf("%.1f fps", ours.rate),
		fmt.Sprintf("a raster and a line, %.1f fps", base.rate), ours.rate/base.rate, 0.7)

	playing := func(name, screen, file string, layout layouts.Layout) {
		ours := show(screen, "play", file, "CUELINE_FRAME_LAYOUT="+layout.String())
		base := show(screen, "raster", ours.stage)
		atLeast(name, fmt.Sprintf("%.1f fps, %s a frame", ours.rate, duration(ours.seconds)),
			fmt.Sprintf("an empty raster of %s, %.1f fps, %s a frame", ours.stage, base.rate, duration(base.seconds)), ours.rate/base.rate, 0.7)
	}
	fight := b.character.Fight(1, 600)
	fight.Shots = nil
	playing(fmt.Sprintf("Playing two %ss with rigs at 1440×900", b.character.Name), large, b.save("fight.json", fight), layouts.Animate)
	duel := b.save("duel.json", must(assets.Example("duel")))
	for _, layout := range [...]layouts.Layout{layouts.Direct, layouts.Review} {
		playing(fmt.Sprintf("Playing the duel in %s at 1280×720", layout), small, duel, layout)
	}

	many, few := b.save("many.json", fixture.Sequence(100_000, 2, false)), b.save("few.json", fixture.Sequence(1000, 2, false))
	for _, row := range [...]struct{ work, name string }{{"step", "A frame step"}, {"pages", "A change of inspector page"}} {
		ours, base = show(small, row.work, many), show(small, row.work, few)
		atMost(row.name+" with 10,000 bindings", duration(ours.seconds), "100 bindings, "+duration(base.seconds), ours.seconds/base.seconds, 3)
	}
}
