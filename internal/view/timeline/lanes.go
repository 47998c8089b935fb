package timeline

import (
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
)

const (
	keyRadius = 5
	// laneTitleHeight is the strip that names a lane above the curves, where no track list is beside it.
	laneTitleHeight = 14
)

// lane is a row of keys: a track's, or the summary of several.
type lane struct {
	rows.Row
	band paint.Rect
	// content is the band, less any title.
	content paint.Rect
}

func (l lane) y() float64 { return l.content.Centre().Y }

// lanes returns the rows of the dope sheet that show, or above the curves
// the clips of the active binding and the shown tracks that a curve does not tell.
func (t *Timeline) lanes() (lanes []lane) {
	s, body := t.editor.Session, t.body()
	if t.bounds.H <= HeaderHeight { // only the ruler shows
		return nil
	}
	if t.DopeSheet {
		t.editor.Rows.Visible(body.H, func(_ int, r rows.Row, top float64) {
			band := paint.Box(0, body.Y+top, body.W, rows.Height)
			lanes = append(lanes, lane{r, band, band})
		})
		return lanes
	}
	top := body.Y
	lanes = clipLanes(t)
	if lanes != nil {
		top = lanes[len(lanes)-1].band.Bottom()
	}
	for _, i := range slices.Sorted(slices.Values(t.editor.ShownTracks())) {
		track := s.Document().Tracks[i]
		if track.ValueType().ChannelCount() > 0 && (t.isPlot || !hasGradient(track) || track.Channel != "") {
			continue
		}
		title, height := float64(laneTitleHeight), laneTitleHeight+22.0
		if kinds.Of(track) == kinds.Sound {
			height += 24
		}
		if t.isPlot {
			title, height = 0, body.H
		} else if top+height > body.Bottom() || len(lanes) >= 8 {
			break
		}
		row := rows.Row{Key: rows.Key{Kind: rows.Property}, Binding: s.Document().BindingIndex(track.BindingID), Tracks: []int{i}}
		lanes = append(lanes, lane{row, paint.Box(0, top, body.W, height), paint.Box(0, top+title, body.W, height-title)})
		top += height
	}
	return lanes
}

// clipLanes returns the layers and the holders that are above the curves, in at most half of their room.
func clipLanes(t *Timeline) (lanes []lane) {
	d := t.editor.Session.Document()
	binding := t.editor.Session.Selection().Binding
	body := t.body()
	if t.isPlot || t.both || binding == session.None || binding >= len(d.Bindings) {
		return nil
	}
	top, title := body.Y, float64(laneTitleHeight)
	for n, layer := range rows.Layers(&d.Bindings[binding]) {
		if n > 1 && top+rows.Height > body.Centre().Y {
			break
		}
		row := rows.Row{Key: rows.Key{Kind: rows.Clips, Layer: layer}, Binding: binding}
		lanes = append(lanes, lane{row, paint.Box(0, top, body.W, title+rows.Height), paint.Box(0, top+title, body.W, rows.Height)})
		top, title = top+title+rows.Height, 0
	}
	if rows.IsHeld(&d.Bindings[binding]) {
		row := rows.Row{Key: rows.Key{Kind: rows.Attaches}, Binding: binding}
		lanes = append(lanes, lane{row, paint.Box(0, top, body.W, title+rows.Height), paint.Box(0, top+title, body.W, rows.Height)})
	}
	return lanes
}

func (t *Timeline) laneFrames(l lane) keyRow {
	program := t.editor.Session.Program()
	if !l.Kind.HasKeys() {
		return frameList(nil)
	} else if l.Track() != session.None {
		return program.Track(l.Track())
	}
	if t.summaries[l.Key] == nil {
		const mostKept = 500 // several screens of rows
		if len(t.summaries) > mostKept {
			clear(t.summaries)
		}
		t.summaries[l.Key] = &summary{counts: map[float64]int{}}
	}
	return frameList(t.summaries[l.Key].update(program, l.Tracks))
}

// laneKeys adds the keys of a lane from one frame to another.
func laneKeys(t *Timeline, l lane, low, high float64, into doc.KeySet) {
	if !l.Kind.HasKeys() {
		return
	}
	for _, i := range l.Tracks {
		track := t.editor.Session.Program().Track(i)
		first, end := keysBetween(track, low, high)
		for n, k := range track.Source().Keys.From(first) {
			if n >= end {
				break
			}
			into.Add(doc.KeyRef{Track: track.Source().ID, Key: k.ID})
		}
	}
}
