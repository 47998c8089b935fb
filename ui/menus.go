package ui

import "cueline/ui/internal/command"

// The menus of the bar.
const (
	fileMenu     command.Menu = "file"
	editMenu     command.Menu = "edit"
	trackMenu    command.Menu = "track"
	keyMenu      command.Menu = "key"
	timeMenu     command.Menu = "time"
	viewMenu     command.Menu = "view"
	playbackMenu command.Menu = "playback"
	castMenu     command.Menu = "cast"
	helpMenu     command.Menu = "help"
)

// The submenus.
const (
	otherBindingsMenu command.Menu = "other bindings"
	addRigMenu        command.Menu = "add rig"
	arrangeMenu       command.Menu = "arrange"
	poseMenu          command.Menu = "pose"
	easeMenu          command.Menu = "ease"
	tangentMenu       command.Menu = "tangents"
	cycleMenu         command.Menu = "cycle"
	beforeMenu        command.Menu = "before the keys"
	cleanUpMenu       command.Menu = "clean up"
	compareMenu       command.Menu = "compare"
	shotsMenu         command.Menu = "shots"
	takesMenu         command.Menu = "takes"
	framedShotsMenu   command.Menu = "framed shots"
	cameraMovesMenu   command.Menu = "camera moves"
	shotSpeedMenu     command.Menu = "shot speed"
	viewportMenu      command.Menu = "viewport" // also under the viewport's last button
	layoutsMenu       command.Menu = "layouts"
	panelsMenu        command.Menu = "panels"
	soloMenu          command.Menu = "solo"
	rulerMenu         command.Menu = "ruler"
	snapMenu          command.Menu = "snap"
)

// The pop-up menus.
const (
	onKeys       command.Menu = "on keys"   // a right click on the timeline, with keys selected
	onCanvas     command.Menu = "on canvas" // the same with none
	onTrack      command.Menu = "on track"
	onBinding    command.Menu = "on binding"
	onRuler      command.Menu = "on ruler"
	onClip       command.Menu = "on clip"
	onLine       command.Menu = "on line"
	onShot       command.Menu = "on shot"
	onProblem    command.Menu = "on problem" // under a problem's own fixes
	addMenu      command.Menu = "add"        // the + Add button
	noMenu       command.Menu = ""           // for one whose items are all made on the spot
	addTrackMenu command.Menu = "add track"  // the + of a binding's row
)

// The toolbars.
const (
	transportButtons command.Menu = "transport buttons"
	flowButtons      command.Menu = "flow buttons"
	timelineButtons  command.Menu = "timeline buttons" // at the right of the transport
	viewportButtons  command.Menu = "viewport buttons"
	curveButtons     command.Menu = "curve buttons"
	layoutButtons    command.Menu = "layout buttons"
	panelButtons     command.Menu = "panel buttons"
	statusButtons    command.Menu = "status buttons"
	timelineTabs     command.Menu = "timeline tabs"
)

const separator = command.Separator

// menuLayout lists every menu and toolbar. An id that ends in * is all the commands that a feature generates from a table.
var menuLayout = command.Layout{
	Bar: []command.Command{
		{Label: "File", Opens: fileMenu},
		{Label: "Edit", Opens: editMenu},
		{Label: "Track", Opens: trackMenu},
		{Label: "Key", Opens: keyMenu},
		{Label: "Time", Opens: timeMenu},
		{Label: "View", Opens: viewMenu},
		{Label: "Playback", Opens: playbackMenu},
		{Label: "Cast", Opens: castMenu},
		{Label: "Help", Opens: helpMenu},
	},
	Menus: map[command.Menu][]command.ID{
		// The menus of the bar.
		fileMenu: {
			"file.new", "file.open", "file.recent", "file.examples", "file.start", "file.recover", separator,
			"file.save", "file.save-as", separator,
			"file.import", "export.*", "file.render", "file.plot", separator,
			"file.quit",
		},
		editMenu: {
			"edit.undo", "edit.redo", separator,
			"edit.add", "edit.cut", "edit.copy", "edit.paste", "edit.paste-ease", "edit.duplicate", "edit.split", "edit.delete", separator,
			"select.all", "select.none", "select.track", "select.before", "select.after", "select.range", "select.binding", separator,
			"binding.recast", "joint.roles", "edit.fix-all", separator,
			"edit.preferences",
		},
		trackMenu: {
			"binding.add-entity", "binding.add-prop", "binding.add-model", "binding.add-light", "binding.add-camera",
			"binding.add-other", "clip.add", "line.add", "joint.add", "morph.add", "track.add", separator,
			"binding.walk-in", "binding.attach", "binding.hand-over", "rig.add", separator,
			"row.rename", "row.arrange", "track.mute", "track.lock", "row.duplicate", "row.delete", separator,
			"track.split-channels", "track.join-channels",
		},
		keyMenu: {
			"key.add", "viewport.key-pose", "pose.menu", "key.auto", "key.smooth-new", separator,
			"key.eases", "key.tangents", separator,
			"key.earlier", "key.later", "key.move", "key.scale", "key.reverse", "key.bounce", separator,
			"cycle", "key.clean-up", "compare", separator,
			"line.lip-sync", "binding.lip-sync",
		},
		timeMenu: {
			"time.retime", "time.insert", "time.delete", "time.duration", "time.frame-rate", separator,
			"shot.cut", "shot.frame", "shot.moves", "shot.menu", separator,
			"marker.at-playhead", "marker.skip", "marker.wait", separator,
			"cue.event", "cue.fade-in", "cue.fade-out", separator,
			"range.start", "range.end", "range.all",
		},
		viewMenu: {
			"layout.menu", "panel.menu", separator,
			"view.curves", "view.dope-sheet", "view.both", "view.through-camera", "view.viewport", separator,
			"view.fit", "view.fit-all", "view.zoom-in", "view.zoom-out", "view.maximise", separator,
			"view.normalised", "view.speed", "view.show-export", "view.handles", "view.solo", "view.ruler", "view.snap", separator,
			"view.light",
		},
		playbackMenu: {
			"play.toggle", "play.backwards", "play.loop", "play.edit", separator,
			"play.previous-frame", "play.next-frame", "play.previous-key", "play.next-key", "play.start", "play.end",
			"play.go-to", separator,
			"play.skip", "play.release", separator,
			"play.audible-scrub", separator,
			"playback.live-link",
		},
		castMenu: {
			"variant.cast", "variant.mirror", "variant.authored", separator,
			"check.wall", "check.every", "check.waivers", separator,
			"override.last-edit", "override.list", separator,
			"language.add", "language.update", separator,
			"project.roster", "project.lists",
		},
		helpMenu: {"help.manual", "help.tutorial-*", separator, "help.palette", "help.shortcuts", "help.keymap", "help.about"},

		// The submenus.
		otherBindingsMenu: {"binding.add-component", "binding.add-spawnable", "binding.add-global"},
		addRigMenu:        {"rig.add-*"},
		arrangeMenu: {
			"row.up", "row.down", separator,
			"row.collapse-all", "row.expand-all",
		},
		poseMenu: {
			"pose.copy", "pose.paste", "pose.mirror", separator,
			"pose.reset-joint", "pose.reset", separator,
			"clip.bake",
		},
		easeMenu: {"ease.*"},
		tangentMenu: {
			"tangent.*", separator,
			"key.clear-tangents",
		},
		cycleMenu: {
			"cycle.after.*", separator,
			"cycle.before", separator,
			"cycle.offset", "cycle.seamless",
		},
		beforeMenu: {"cycle.before.*"},
		cleanUpMenu: {
			"key.smooth", "key.tween", "key.euler-filter", separator,
			"key.reduce", "key.bake", "rig.bake",
		},
		compareMenu: {"compare.snapshot", "compare.swap", "compare.clear"},
		shotsMenu: {
			"shot.from-cuts", "shot.add", separator,
			"shot.open", "shot.rename", "shot.blend", "take.menu", separator,
			"shot.speed", "shot.hit-stop", "shot.slow-motion", separator,
			"shot.freeze", "shot.split", "shot.duplicate", "shot.delete",
		},
		cameraMovesMenu: {"shot.move-*"},
		framedShotsMenu: {"shot.frame-*"},
		shotSpeedMenu: {
			"shot.speed-*", separator,
			"shot.hold", "shot.no-curve",
		},
		takesMenu: {
			"take.add", "take.add-through", "take.next", separator,
			"take.use", separator,
			"take.disable", "take.enable",
		},
		viewportMenu: {
			"viewport.select", "viewport.move", "viewport.rotate", "viewport.scale", "viewport.local-axes", "viewport.key-pose", separator,
			"viewport.top", "viewport.front", "viewport.side", separator,
			"viewport.through-selected", "viewport.new-camera", "camera.depth-of-field", separator,
			"viewport.onion-skins", "viewport.joint-trail", "viewport.inset", "viewport.thirds", "viewport.safe-areas",
		},
		layoutsMenu: {"layout.use-*", separator, "layout.reset"},
		panelsMenu: {
			"panel.tracks", "panel.stage", "panel.shots", "panel.timeline", "panel.inspector", separator,
			"panel.problems", "panel.events", "panel.history", separator,
			"panel.stage-window",
		},
		soloMenu:  {"view.solo-*"},
		rulerMenu: {"ruler.frames", "ruler.seconds", "ruler.timecode"},
		snapMenu:  {"snap.frames", "snap.keys", "snap.markers", "snap.playhead"},

		// The pop-up menus.
		onKeys: {
			"key.eases", "key.tangents", separator,
			"key.add-here", "edit.cut", "edit.copy", "edit.paste", "edit.paste-ease", "edit.duplicate", "edit.delete", separator,
			"key.move", "key.scale", "key.reverse", "cycle", "key.clean-up", "compare",
		},
		onCanvas: {
			"key.add-here", "edit.paste", separator,
			"select.all", "view.fit", separator,
			"compare",
		},
		onTrack: {
			"track.mute", "track.lock", separator,
			"row.rename", "row.up", "row.down", "select.track", separator,
			"cycle", "track.channels", separator,
			"row.duplicate", "row.delete",
		},
		onBinding: {
			"track.add-menu", "shot.frame", "shot.cut-to-selected", separator,
			"binding.walk-in", "binding.attach", "binding.hand-over", "rig.add", "rig.bake", "binding.recast", "binding.lip-sync", separator,
			"row.rename", "row.up", "row.down", "select.track", "track.mute", "track.lock", separator,
			"edit.cut", "edit.copy", "row.duplicate", "row.delete",
		},
		onRuler: {
			"marker.add-here", "marker.edit", "marker.delete", separator,
			"time.retime", "time.insert", "time.delete", "range.all", separator,
			"shot.from-cuts-here", "shot.add", separator,
			"ruler.frames", "ruler.seconds", "ruler.timecode",
		},
		onClip: {
			"clip.animation", "clip.fit", "clip.bake", separator,
			"edit.cut", "edit.copy", "edit.paste", "block.copy-to", "block.move-to", separator,
			"block.split", "block.duplicate", "block.delete",
		},
		onLine: {
			"line.edit", "line.lip-sync", separator,
			"edit.cut", "edit.copy", "edit.paste", "block.copy-to", "block.move-to", separator,
			"block.split", "block.duplicate", "block.delete",
		},
		onShot: {
			"shot.open", "shot.rename", "shot.camera", "shot.moves", "shot.blend", "take.menu", separator,
			"shot.speed", "shot.hit-stop", "shot.slow-motion", separator,
			"edit.cut", "edit.copy", "edit.paste", separator,
			"shot.freeze", "shot.split", "shot.duplicate", "shot.delete",
		},
		onProblem: {"edit.fix-all"},
		addMenu: {
			"binding.add-entity", "binding.add-prop", "binding.add-model", "binding.add-light", "binding.add-camera",
			"binding.add-other", separator,
			"shot.cut", "shot.frame", "cue.event", "track.add-to-binding",
		},
		addTrackMenu: {
			"clip.add-to-binding", "line.add-to-binding", separator,
			"track.kinds", "joint.add-to-binding", "morph.add-to-binding", separator,
			"rig.add", separator,
			"track.add-other",
		},

		// The toolbars.
		transportButtons: {
			"play.start", "play.previous-key", "play.previous-frame", "play.backwards", "play.toggle", "play.next-frame",
			"play.next-key", "play.end", "play.loop",
		},
		flowButtons:     {"play.skip", "play.release"},
		timelineButtons: {"key.add", "key.auto"},
		curveButtons:    {"view.normalised", "view.speed", "view.fit"},
		viewportButtons: {
			"viewport.move", "viewport.rotate", "viewport.scale", separator,
			"view.through-camera", "viewport.menu",
		},
		timelineTabs:  {"view.curves", "view.dope-sheet", "view.both"},
		layoutButtons: {"layout.use-*"},
		panelButtons:  {"panel.tracks", "panel.stage", "panel.shots", "panel.timeline", "panel.inspector"},
		statusButtons: {"panel.problems", "panel.events", "panel.history"},
	},
}
