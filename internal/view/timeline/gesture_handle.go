package timeline

import (
	"cueline/internal/view"
	"cueline/internal/view/manipulator"
)

// dragHandle shapes a segment. A handle that lies on its key yields to it, unless Control is held.
func dragHandle(t *Timeline, p *probe) *view.Target {
	const keyFavour = 3
	g, away := manipulator.Nearest(tangentHandles(t, p.traces, t.AllHandles), p.Point)
	if g == nil || p.Button != view.Left || p.Double {
		return nil
	}
	if tr, _, keyAway := nearestKey(t, p.traces, p.Point); tr != nil && !p.Control && away+keyFavour >= keyAway {
		return nil
	}
	return manipulatorTarget(t, g, func() *view.Drag { return pressAmong(t, p.Pointer, p.traces) })
}
