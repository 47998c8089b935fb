package inspector

import (
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/form"
)

// section is some rows of a page. Its functions are called only while the page has a subject.
type section struct {
	// When, if set, reports whether it is shown now.
	When func(in *Context) bool
	// Shape, if set, describes all that decides which rows Build makes. While that holds, they only read their values again.
	Shape func(in *Context) string
	Build func(in *Context, f *form.Form)
	// Within, if set, returns the sections that follow its own rows.
	Within func(in *Context) []section
}

// page is the heading and the sections, from the top down, of one kind of subject.
type page struct {
	title    func(in *Context) title
	sections []section
}

var (
	scenePage = &page{sceneTitle, []section{
		sequenceSection,
		aspectSection,
		group("Gameplay Camera", unfolded, gameplaySection),
		group("Origin in the Game's World", folded, originSection),
		advanced("scene", sequenceIDSection, specListSection),
	}}
	specPage = &page{specTitle, []section{
		specListSection,
		specSection,
	}}
	shotPage = &page{shotTitle, []section{
		shotSection,
		speedCurveSection,
		group("Gameplay Camera", unfolded, gameplaySection),
	}}
	objectPage = &page{objectTitle, []section{
		lightSection,
		fadeSection,
		transformSection,
		lensSection,
		focusSection,
		visibilitySection,
		parentSection,
		modelSection,
		only(hasTransform, group("Rigs", unfolded, rigListSection)),
		only(hasProperties, group("Properties", unfolded, propertiesSection)),
		only(hasMorphs, group("Morph Targets", folded, morphSection)),
		advanced("object", bindingIDSection, inGameSection, restPoseSection),
	}}
	rigPage = &page{rigTitle, []section{
		rigSection,
	}}
	jointPage = &page{jointTitle, []section{
		jointSection,
	}}
	clipPage = &page{clipTitle, []section{
		clipOverridesSection,
		clipSection,
	}}
	linePage = &page{lineTitle, []section{
		lineSection,
		group("Its Track", folded, trackSection, trackOnEditSection),
		advanced("track", trackIDSection),
	}}
	trackPage = &page{trackTitle, []section{
		trackValueSection,
		trackCycleSection,
		trackSection,
		trackCosmeticSection,
		trackOnEditSection,
		only(hasRig, group("Its Rig", unfolded, rigSection)),
		advanced("track", trackIDSection),
	}}
	keyPage = &page{keyTitle, []section{
		keyFrameSection,
		keyValueSection,
		keyTranslationSection,
		keyOverridesSection,
		keyTrimSection,
		keyParametersSection,
		keyEaseSection,
		keyTangentsSection,
		keyHandlesSection,
		advanced("key", keySpecSection, keyIDSection),
	}}
)

// findPage returns the page of what was selected last, or where that has gone, of what held it.
func (c *Context) findPage() *page {
	s, sel := c.Session, c.Session.Selection()
	var hasKey bool
	if sel.Subject == engine.PartKey {
		c.Key, c.KeyIndex, hasKey = s.Key()
	}
	switch {
	case s.ShotSelected():
		return shotPage
	case sel.Subject == engine.PartSpec && hasSpec(c):
		return specPage
	case sel.Subject == engine.PartSpec, sel.Subject == engine.PartSequence:
		return scenePage
	case hasKey:
		return keyPage
	case jointNode(c) != session.None:
		return jointPage
	case sel.Subject != engine.PartBinding && s.Track() != nil && isLine(c):
		return linePage
	case sel.Subject != engine.PartBinding && s.Track() != nil:
		return trackPage
	case s.SelectedBinding() == session.None:
		return scenePage
	case selectedClip(c).ID != "":
		return clipPage
	case s.SelectedRig() != session.None:
		return rigPage
	}
	return objectPage
}

func isSound(in *Context) bool { return oneKey(in) && kinds.Of(in.Session.Track()) == kinds.Sound }
