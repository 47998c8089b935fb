package tracklist

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/viewtest"
	"cueline/internal/view/words"
)

func rig() (*viewtest.Simulator, *View) { return viewtest.New(viewtest.Rig(), 250, 400, New) }

func name(row int) view.Pointer { return viewtest.At(130, (float64(row)+0.5)*rows.Height) }

func arrow(row int) view.Pointer { return viewtest.At(5, name(row).Y) }

func shift(p view.Pointer) view.Pointer { return view.Pointer{Point: p.Point, Shift: true} }

func control(p view.Pointer) view.Pointer { return view.Pointer{Point: p.Point, Control: true} }

// outline returns the rows, with a dot before a binding for each ancestor.
func outline(h *viewtest.Simulator) string {
	var names []string
	for _, r := range h.Rows.All() {
		switch d := h.Session.Document(); r.Kind {
		case rows.Binding:
			names = append(names, strings.Repeat(".", r.Depth)+d.Bindings[r.Binding].ID)
		case rows.Property:
			names = append(names, words.Property(d.Tracks[r.Members[0]]))
		case rows.Channel:
			names = append(names, r.Whole.ChannelName(r.Channel))
		}
	}
	return strings.Join(names, " ")
}

func shown(h *viewtest.Simulator) []string {
	return slices.Sorted(maps.Keys(h.Session.Selection().Shown))
}

func TestBindingsFoldUnderTheirParents(t *testing.T) {
	h, _ := rig()
	assert.Equal(t, "Hip Turn .Knee Turn ..Foot Turn Ball Location Events", outline(h))
	h.Drag(arrow(2))
	assert.Equal(t, "Hip Turn .Knee Ball Location Events", outline(h))
	assert.Equal(t, []int{1, 2}, h.Rows.All()[2].Tracks, "a folded row shows its branch's keys")

	h.Drag(shift(arrow(0)))
	h.Drag(arrow(0))
	h.Drag(arrow(2))
	assert.Equal(t, "Hip Turn .Knee Turn ..Foot Ball Location Events", outline(h), "Shift folded the whole branch")

	h.Rows.SetCollapsed(true)
	h.Session.SelectBinding(0)
	h.Rows.RevealSelection()
	assert.Equal(t, "Hip Turn .Knee Turn ..Foot Ball", outline(h), "a binding picked elsewhere comes to light")
}

func TestARevealedBindingBringsItsRows(t *testing.T) {
	h, _ := viewtest.New(viewtest.Rig(), 250, 3*rows.Height, New)
	h.Session.SelectBinding(3)
	h.Rows.RevealSelection()
	assert.InDelta(t, 6*rows.Height, h.Rows.Offset, 0, "Ball, Location and Events follow three bones of two rows each")
}

func TestAPickedRowThatWasScrolledAwayIsRevealed(t *testing.T) {
	h, l := viewtest.New(viewtest.Rig(), 250, 3*rows.Height, New)
	h.Drag(name(1))
	l.Scroll(view.Nowhere, 0, -100)
	require.InDelta(t, 6*rows.Height, h.Rows.Offset, 0)
	h.Rows.RevealSelection()
	assert.InDelta(t, rows.Height, h.Rows.Offset, 0)
}

func TestEveryBindingIsListedOnceWhateverItsParent(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := viewtest.Rig()
		for i := range d.Bindings {
			d.Bindings[i].Parent = testkit.Pick(t, "", "Hip", "Knee", "Foot", "Ball", "Nobody")
		}
		var bindings, tracks []int
		for _, r := range rows.New(session.New(d)).All() {
			if r.Kind == rows.Binding {
				bindings = append(bindings, r.Binding)
			} else {
				tracks = append(tracks, r.Tracks...)
			}
		}
		require.ElementsMatch(t, []int{0, 1, 2, 3}, bindings)
		require.ElementsMatch(t, []int{0, 1, 2, 3, 4, 5}, tracks)
	})
}

func TestRangesAndToggles(t *testing.T) {
	h, _ := rig()
	h.Drag(name(3))
	h.Drag(shift(name(7)))
	assert.Equal(t, rows.Selection{Tracks: []int{1, 2, 3, 4}, Picked: true}, h.Rows.Selected(), "not the bindings between")
	h.Drag(shift(name(1)))
	assert.Equal(t, []string{"Hip", "Knee"}, shown(h), "from the same row")

	h.Drag(control(name(6)))
	h.Drag(control(name(1)))
	h.Drag(view.Pointer{Point: name(3).Point, Button: view.Right})
	assert.Equal(t, rows.Selection{Bindings: []int{3}, Tracks: []int{1}, Picked: true}, h.Rows.Selected())
	assert.Equal(t, []string{"Events", "Knee", "X", "Z"}, shown(h))
	assert.Equal(t, []view.Request{view.RowMenu}, h.Requests)

	h.Session.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: "Hip", Key: "Hip0"}), doc.KeyRef{})
	assert.Equal(t, rows.Selection{Tracks: []int{0}}, h.Rows.Selected())
}

func TestAChannelRowShowsThatChannelAlone(t *testing.T) {
	h, _ := rig()
	h.Drag(arrow(7))
	h.Drag(arrow(1))
	require.Equal(t, "Hip Turn Pitch Yaw Roll .Knee Turn ..Foot Turn Ball Location X Y Z Events", outline(h))
	h.Drag(name(3))
	assert.Equal(t, rows.Channels{Hidden: [...]bool{true, false, true}, Channel: 1}, h.Rows.Channels)
	assert.Equal(t, rows.Selection{Channels: []rows.JoinedChannel{{Track: 0, Channel: 1}}, Picked: true}, h.Rows.Selected())

	h.Drag(name(13))
	assert.Equal(t, []string{"Z"}, shown(h))
	assert.Equal(t, []int{4}, h.Rows.Selected().Tracks)

	h.Drag(name(12))
	assert.Empty(t, shown(h))
	assert.Contains(t, h.Status, "Y has no keys")

	h.Drag(name(10))
	assert.Equal(t, []string{"X", "Z"}, shown(h))
	assert.Zero(t, h.Rows.Channels.Hidden)
}

func TestASplitPropertyLooksLikeAJoinedOne(t *testing.T) {
	joined := viewtest.Rig()
	whole := doc.NewTrack("L", "Location", doc.TrackTransform, "Ball", doc.PathLocation,
		doc.Keyframe{ID: "L0", Value: doc.VectorValue(10, 7, 20)})
	joined.Tracks = slices.Replace(joined.Tracks, 3, 5, whole)
	var pictures [][]uint8
	for _, d := range []*doc.Document{viewtest.Rig(), joined} {
		h, _ := viewtest.New(d, 250, 400, New)
		h.Session.Scrub(20) // an eighth of X's way from 0 to 80, and half of Z's from 40 to 0
		h.Draw()
		pictures = append(pictures, slices.Clone(h.Image.Pix))
		assert.Equal(t, doc.VectorValue(10, 7, 20), valueOf(h.Session, h.Rows.All()[7]))
	}
	assert.True(t, bytes.Equal(pictures[0], pictures[1]))
}

func TestASplitPropertyIsMutedAndMovedAsOne(t *testing.T) {
	h, l := rig()
	h.Drag(viewtest.At(l.switchX(1), name(7).Y))
	h.Drag(name(7), name(8).Point)
	var got []string
	for _, track := range h.Session.Document().Tracks[3:] {
		got = append(got, fmt.Sprint(track.ID, " ", track.Muted))
	}
	assert.Equal(t, []string{"Events false", "X true", "Z true"}, got)

	h.Drag(name(6), name(2).Point)
	assert.Contains(t, h.Status, "same parent")
	h.Drag(name(6), name(0).Point)
	assert.Equal(t, "Ball Events Location Hip Turn .Knee Turn ..Foot Turn", outline(h))
}

func TestAnEventRowShowsAValueOnlyOnItsKeys(t *testing.T) {
	h, _ := rig()
	for frame, want := range map[float64]string{0: "", 10: "Drop", 11: "", 30: "Land", 31: ""} {
		h.Session.Scrub(frame)
		assert.Equal(t, want, valueOf(h.Session, h.Rows.All()[8]).Text(), "on frame %v", frame)
	}
}

func TestTheFilterSaysWhenItHidesAllAndEndsWithItsFile(t *testing.T) {
	h, _ := rig()
	h.Rows.SetCollapsed(true)
	h.Rows.SetFilter("game.foot")
	assert.Equal(t, "Foot Turn", outline(h))

	h.Rows.SetFilter("tail")
	h.Draw()
	assert.Empty(t, h.Rows.All())
	assert.Greater(t, slices.Max(slices.DeleteFunc(slices.Clone(h.Image.Pix), func(b uint8) bool { return b == 255 })),
		uint8(200), "some text")

	h.Session.Open(engine.Compile(viewtest.Rig()))
	assert.Empty(t, h.Rows.Filter())
	assert.Len(t, h.Rows.All(), 9)
}

func BenchmarkDraw(b *testing.B) {
	for _, bindings := range []int{100, 10_000} {
		d := viewtest.Rig()
		for i := range bindings {
			bone, track := doc.NewBinding(fmt.Sprint("Bone", i), doc.BindingEntity, "E"), *d.Tracks[0]
			bone.Parent, track.ID, track.BindingID = fmt.Sprint("Bone", (i+1)/2-1), bone.ID, bone.ID
			d.Bindings, d.Tracks = append(d.Bindings, bone), append(d.Tracks, &track)
		}
		h, _ := viewtest.New(d, 250, 400, New)
		b.Run(fmt.Sprint("paint/", bindings), func(b *testing.B) {
			for b.Loop() {
				h.Draw()
			}
		})
		b.Run(fmt.Sprint("collapse and select/", bindings), func(b *testing.B) {
			for b.Loop() {
				h.Drag(arrow(0))
				h.Drag(name(0))
			}
		})
	}
}
