package tests

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
)

// openFadedDuel opens the duel with its picture faded to black, so that its extent, and whatever lies over it, can be seen.
func (d *desktop) openFadedDuel() {
	require.NoError(d.t, os.CopyFS(d.home, os.DirFS(testkit.Path("assets", "examples", "duel"))))
	duel := testkit.Open(d.t, testkit.Path("assets", "examples", "duel.json"))
	fade := testkit.Floats(0, 1).Tracks[0]
	fade.Path = doc.PathFade
	fade.BindingID = duel.Bindings[slices.IndexFunc(duel.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingGlobal })].ID
	duel.Tracks = append(slices.DeleteFunc(duel.Tracks, func(t *doc.Track) bool { return t.Path == doc.PathFade }), fade)
	d.open("duel.json", duel)
}

// picture waits until the black around a point of the stage is a 16:9 box, with nothing else inside it, that is as wanted.
func (d *desktop) picture(what string, wanted func(box image.Rectangle) bool) (box image.Rectangle) {
	d.t.Helper()
	d.until(what, func() bool {
		screen := d.screen()
		black := func(p image.Point) bool { return color.NRGBAModel.Convert(screen.At(p.X, p.Y)) == color.NRGBA{A: 255} }
		edge := func(dx, dy int) image.Point {
			p := image.Pt(500, 200)
			for p.In(screen.Bounds()) && black(p) {
				p = p.Add(image.Pt(dx, dy))
			}
			return p
		}
		box = image.Rect(edge(-1, 0).X+1, edge(0, -1).Y+1, edge(1, 0).X, edge(0, 1).Y)
		for i := range box.Dx() * box.Dy() {
			if !black(box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx()))) {
				return false
			}
		}
		return math.Abs(float64(box.Dy())-float64(box.Dx())*9/16) < 2 && wanted(box)
	})
	return box
}

func largerThan(size image.Point) func(image.Rectangle) bool {
	return func(box image.Rectangle) bool { return box.Dx() > size.X && box.Dy() > size.Y }
}

func TestDirectHasAQuarterOfTheWindowWithNothingOverIt(t *testing.T) {
	d := newDesktop(t, 1)
	d.openFadedDuel()
	d.keys("F4")
	direct := d.picture("Direct's picture", largerThan(image.Pt(640, 360)))
	t.Log("Direct's picture is", direct.Size())
	require.Equal(t, image.Pt(1280, 720), d.screen().Bounds().Size())
	d.find(style.Dark.Raised, image.Rect(10, 24, 100, 48), image.Point{}) // the cast's first switch

	d.keys("F5")
	t.Log("Review's is", d.picture("Review's picture", largerThan(direct.Size())).Size())
}

func TestALayoutKeepsItsSplitsAfterARestart(t *testing.T) {
	d := newDesktop(t, 1)
	d.openFadedDuel()
	d.keys("F4")
	before := d.picture("Direct's picture", largerThan(image.Pt(640, 360)))
	divider := image.Pt(before.Min.X-3, 200)
	d.drag(divider, divider.Add(image.Pt(60, 0)))
	d.move(image.Pt(700, 10)) // off the picture, where the gizmo would show
	moved := func(box image.Rectangle) bool { return math.Abs(float64(box.Min.X-before.Min.X-60)) <= 1 }
	d.picture("the divider to move", moved)
	d.keys("ctrl+q")
	require.NoError(t, d.editor.Wait())

	d.launch("duel.json", filepath.Join(d.home, "duel.json"))
	d.picture("the remembered layout", moved)
	d.command("reset layout")
	d.picture("the default layout", before.Eq)
}

func TestTheStageWorksInItsOwnWindow(t *testing.T) {
	d := newDesktop(t, 1)
	d.openFadedDuel()
	d.keys("F4")
	docked := d.picture("Direct's picture", largerThan(image.Pt(640, 360)))
	main := d.window
	d.keys("F8")
	d.window = strings.TrimSpace(string(d.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Stage")))
	d.run("xdotool", "windowfocus", d.window)
	d.picture("the picture in the second window", largerThan(docked.Size()))

	d.keys("F8") // the second window takes shortcuts
	d.window = main
	d.picture("the stage to come back", docked.Eq)
	d.keys("F8")
	d.run("xdotool", "windowfocus", strings.TrimSpace(string(d.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Stage"))))
	d.keys("ctrl+q")
	require.NoError(t, d.editor.Wait(), "quitting closes both")
}

func TestTheWindowFitsASmallScreen(t *testing.T) {
	d := newDesktop(t, 1)
	d.env = append(d.env, "FYNE_SCALE=1.5") // which asks for 1920×1080 of a screen of 1400×800
	d.launch("a ramp", d.ramp())
	d.until("the window to fit", func() bool {
		geometry := string(d.run("xdotool", "getwindowgeometry", d.window))
		return strings.Contains(geometry, "Position: 0,0") && strings.Contains(geometry, "1400x800")
	})
}
