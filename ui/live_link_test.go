package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/cli"
	"cueline/internal/dev/linktest"
	"cueline/internal/dev/testkit"
)

// With -v this prints the time from an edit to its picture.
func TestAGameInABrowserFollowsTheOpenDocument(t *testing.T) {
	duel, err := assets.Example("duel")
	require.NoError(t, err)
	r, _ := openHarness(t, duel)
	r.do("playback.live-link")
	address := regexp.MustCompile(`ws(://\S+/)link`).FindStringSubmatch(r.labels())
	require.NotNil(t, address)
	r.answer("Live Link", "Close")
	t.Cleanup(func() {
		r.do("playback.live-link")
		r.answer("Live Link", "Turn Off")
	})
	page := linktest.Open(t, "http"+address[1])

	samePoses := func(frame float64) {
		r.session.Transport().SeekEdit(frame)
		page.Until(fmt.Sprintf(`document.getElementById('scrub').valueAsNumber === %v`, frame))
		var poses strings.Builder
		args := append([]string{"pose", "-", "--frames", fmt.Sprint(r.context.Time().Scene)},
			testkit.BakedBindingFlags(r.context.Scene(), r.context.Time())...)
		require.Zero(t, cli.Run(t.Context(), args, strings.NewReader(testkit.Encode(t, r.document())), &poses, t.Output()))
		page.AssertPoses(poses.String(), 0.1, 0.1)
	}
	crane := func() mgl64.Vec3 {
		return linktest.Eval[mgl64.Vec3](page, `game.cutscene.objects.get('Binding.Crane').position.toArray()`)
	}
	for _, frame := range []float64{102.5, 171, 270.25, 30} {
		samePoses(frame)
	}

	before := crane()
	var waits []time.Duration
	for range 5 {
		shown := linktest.Eval[int](page, `game.drawn.revision`)
		started := time.Now()
		require.NoError(t, r.session.Change("Move", func(d *doc.Document) (*doc.Document, error) {
			yaw := d.Tracks[0]
			key := doc.NewKeySet(doc.KeyRef{Track: yaw.ID, Key: yaw.Keys.At(0).ID})
			return edit.MoveKeys(d, key, edit.Offset{Values: map[string]doc.Channels{yaw.ID: {5}}}, edit.Refuse)
		}))
		page.Until(fmt.Sprint(`game.drawn.revision > `, shown))
		waits = append(waits, time.UnixMilli(linktest.Eval[int64](page, `game.drawn.at`)).Sub(started))
	}
	slices.Sort(waits)
	t.Logf("from edit to picture: %v, the middle of %v", waits[2].Round(time.Millisecond), waits)
	assert.Greater(t, crane().Sub(before).Len(), 1.0)
	samePoses(30)

	// A link that is turned off and on keeps its address, and the page finds it again by itself.
	r.do("playback.live-link")
	r.answer("Live Link", "Turn Off")
	r.do("playback.live-link")
	r.answer("Live Link", "Close")
	page.Until(`game.drawn.revision === 1`)
	samePoses(140)
	page.Picture("game")
}
