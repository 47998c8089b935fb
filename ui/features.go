package ui

import "cueline/ui/internal/command"

// features lists the window's features. Each runs once for a window, before its layout is built, so it may
// keep state in variables and listen to the session. It returns its commands, which menus.go puts in menus.
var features = []func(e *editor) []command.Command{
	// Files
	fileCommands,
	recentCommands,
	startScreenCommands,
	exportCommands,
	renderCommands,
	plotCommands,

	// Editing
	historyCommands,
	clipboardCommands,
	bindingClipboard,
	subjectCommands,
	selectCommands,
	fixCommands,

	// Bindings and tracks
	bindingCommands,
	addTrackCommands,
	rowCommands,
	splitChannelCommands,
	attachCommands,
	rigCommands,
	recastCommands,
	variantCommands,
	overrideCommands,
	projectCommands,
	findingCommands,
	wallCommands,
	languageCommands,
	clipCommands,
	blockCommands,
	posingCommands,
	lineCommands,
	lipSyncCommands,

	// Keys
	keyCommands,
	easeCommands,
	moveAndScaleCommands,
	reverseCommands,
	cycleCommands,
	cleanUpCommands,
	reduceCommands,
	bakeCommands,
	bounceCommands,
	compareCommands,

	// Time
	retimeCommands,
	markerCommands,
	shotCommands,
	takeCommands,
	lensCommands,
	framedShotCommands,
	cutCommands,
	cueCommands,
	typedTimeCommands,
	playRangeCommands,

	// Views
	timelineViewCommands,
	viewportCommands,
	zoomCommands,
	layoutCommands,
	maximiseCommands,
	stageWindowCommands,
	showExportCommands,
	themeCommands,
	preferenceCommands,

	// Playback
	transportCommands,
	flowCommands,
	soundSwitchCommands,
	liveLinkCommands,

	// Help
	paletteCommands,
	manualCommands,
	helpCommands,
}
