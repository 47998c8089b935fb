package inspector

import (
	"cueline/engine"
	"cueline/ui/internal/form"
)

// section is some rows of a page. Its functions are called only while the page has a subject.
type section struct {
	// When, if set, reports whether it is shown now.
	When func(in *Context) bool
	// Shape, if set, describes all that decides which rows Build makes. While that holds, they only read their values again.
	Shape func(in *Context) string
	Build func(in *Context, f *form.Form)
}

// pages lists the sections of each page, from the top down.
var pages = map[engine.Part][]section{
	engine.PartKey: {
		keyFrameSection,
		keyValueSection,
		keyTranslationSection,
		keyOverridesSection,
		keyTrimSection,
		keyParametersSection,
		keyEaseSection,
		keyTangentsSection,
		keyHandlesSection,
		keySpecSection,
		keyIDSection,
	},
	engine.PartTrack: {
		lineSection,
		trackValueSection,
		trackCycleSection,
		trackSection,
		trackCosmeticSection,
		trackOnEditSection,
	},
	engine.PartBinding: {
		clipOverridesSection,
		clipSection,
		bindingIDSection,
		focusSection,
		modelSection,
		rigsSection,
		restPoseSection,
		morphSection,
		inGameSection,
	},
	engine.PartSequence: {
		shotSection,
		speedCurveSection,
		shotGameplaySection,
		sequenceSection,
		aspectSection,
		gameplaySection,
		originSection,
	},
	engine.PartSpec: {
		specListSection,
		specSection,
	},
}
