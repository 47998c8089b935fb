package ui

import (
	"slices"
	"strings"

	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
)

// resultsIn names, by their ids or the start of them, the commands whose result is seen in one panel alone.
var resultsIn = map[layouts.Panel][]string{
	layouts.Stage: {"viewport.", "view.through-camera", "check.wall", "shot.frame-", "shot.cut", "camera.depth-of-field"},
	layouts.Tracks: {
		"binding.add-", "track.add", "joint.add", "morph.add", "track.mute", "track.lock",
		"row.collapse-all", "row.expand-all", "row.up", "row.down", "select.binding",
	},
	layouts.Timeline: {
		"view.solo-", "view.show-export", "select.all", "select.track", "select.before", "select.after", "select.range",
	},
	layouts.Curves: {"view.normalised", "view.speed", "view.handles"},
}

var (
	// resultsOnRuler likewise names those that are seen on the scene's ruler.
	resultsOnRuler = []string{"range.", "marker."}
	// resultsInStrip names those that are seen in the shot strip, which beside the timeline would be a second ruler.
	resultsInStrip = []string{"take.add", "take.next", "take.disable", "shot.hit-stop", "shot.slow-motion"}
	// keyEdits names those that change keys. They show in the picture too, which keeps its room.
	keyEdits = []string{"key.add", "key.earlier", "key.later", "key.reverse", "key.clear-tangents", "ease.", "tangent.", "cycle."}
)

// showResultOf unfolds the panel in which a command that has just run is seen, or says where that is.
func (l *windowLayout) showResultOf(id command.ID) {
	among := func(starts ...string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(string(id), start) })
	}
	for p, starts := range resultsIn {
		if among(starts...) {
			l.show(p)
		}
	}
	if e := l.editor; among(resultsInStrip...) && l.shows(layouts.Timeline) && !l.shows(layouts.Shots) {
		e.SetStatus(strings.TrimSpace(l.status.Message() + " " + e.context.KeyFor("layout.use-direct") + " shows it in the shot strip."))
	} else if among(resultsInStrip...) {
		l.show(layouts.Shots)
	}
	if among(resultsOnRuler...) || among("shot.") && !l.shows(layouts.Shots) {
		l.showRuler()
	}
	if e := l.editor; among(keyEdits...) && !l.shows(layouts.Timeline) && l.status.Message() == "" {
		e.SetStatus("The keys are in the timeline, which is folded. " + e.context.KeyFor("view.curves") + " shows their curves.")
	}
}
