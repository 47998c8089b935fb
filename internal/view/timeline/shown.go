package timeline

import (
	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view"
)

func (tr *trace) sameProperty(other *trace) bool {
	return view.CurveOf(tr.track.Source(), 0).SameProperty(view.CurveOf(other.track.Source(), 0))
}

// others marks the channels of a trace's property that it is not.
func (tr *trace) others() [doc.MaxChannels]bool {
	if tr.whole == doc.TypeFloat {
		return [doc.MaxChannels]bool{}
	}
	return session.AllBut(tr.place)
}
