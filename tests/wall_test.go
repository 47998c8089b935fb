package tests

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/dev/checktest"
	"cueline/internal/model/override"
	"cueline/internal/project"
	"cueline/internal/view/style"
)

func TestTheWallLeadsToAGiantsFaultAndFixesIt(t *testing.T) {
	d := newDesktop(t, 1)
	require.NoError(t, os.WriteFile(filepath.Join(d.home, project.FileName), []byte(checktest.Roster), 0o600))
	path := d.open("close-up.json", checktest.CloseUp())
	d.keys("F6")

	// The first cell's edge is amber while its fault is elsewhere, and red once its button has led there.
	edge, buttons := image.Rect(0, 100, 10, 180), 274
	d.find(style.Dark.Warning, edge, image.Point{})
	d.click(image.Pt(80, buttons), 1)
	d.find(style.Dark.Error, edge, image.Point{})
	d.snapshot("wall")

	// The menu of fixes opens at the pointer, with the override first.
	under := image.Pt(260, buttons+30)
	before := d.screen().At(under.X, under.Y)
	d.click(image.Pt(220, buttons), 1)
	d.until("the fixes", func() bool { return d.screen().At(under.X, under.Y) != before })
	d.click(image.Pt(280, buttons+12), 1)
	d.find(style.Dark.Success, image.Rect(0, 230, 190, 265), image.Point{})

	overrides := override.All(d.saved(path))
	require.Len(t, overrides, 1)
	require.Equal(t, "Giant", overrides[0].CharacterID)
}
