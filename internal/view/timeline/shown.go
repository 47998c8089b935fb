package timeline

import (
	"cueline/doc"
	"cueline/internal/editor/session"
)

// mostShown is the most tracks in the curve editor; beyond that nobody can read the curves.
const mostShown = 24

// shownTracks returns the positions of the tracks in the curve editor, with the active one last, on top.
func (t *Timeline) shownTracks() []int {
	if t.shown != nil {
		return t.shown
	}
	sel, d := t.editor.Session.Selection(), t.editor.Session.Document()
	t.shown = []int{}
	for i := 0; i < len(d.Tracks) && len(t.shown) < min(mostShown, len(sel.Shown))-1; i++ {
		if sel.Shown[d.Tracks[i].ID] && i != sel.Track {
			t.shown = append(t.shown, i)
		}
	}
	if sel.Track != session.None && sel.Track < len(d.Tracks) {
		t.shown = append(t.shown, sel.Track)
	}
	return t.shown
}

// curve names one curve, whether its track is joined or split.
type curve struct {
	// owner is a binding, or a track that has no channels.
	owner, path string
	place       int
}

func curveOf(t *doc.Track, channel int) curve {
	if whole, place := t.Channel.Place(); whole != doc.Untyped {
		return curve{t.BindingID, t.Path, place}
	} else if t.ValueType().ChannelCount() > 1 {
		return curve{t.BindingID, t.Path, channel}
	}
	return curve{owner: t.ID}
}

func (tr *trace) sameProperty(other *trace) bool {
	a, b := curveOf(tr.track.Source(), 0), curveOf(other.track.Source(), 0)
	return a.owner == b.owner && a.path == b.path
}

// others marks the channels of a trace's property that it is not.
func (tr *trace) others() [doc.MaxChannels]bool {
	if tr.whole == doc.TypeFloat {
		return [doc.MaxChannels]bool{}
	}
	return session.AllBut(tr.place)
}
