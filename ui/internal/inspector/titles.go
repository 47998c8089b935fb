package inspector

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
)

// title is what a page's heading shows.
type title struct {
	// above holds what the subject is a part of, from the scene down.
	above      []crumb
	name, kind string
}

// crumb is a step of the way down to the subject, which a click selects.
type crumb struct {
	name   string
	choose func()
}

func (t title) String() string {
	var text strings.Builder
	for _, c := range t.above {
		text.WriteString(c.name + " > ")
	}
	return text.String() + t.name + ": " + t.kind
}

// counted returns a kind, or with several of it selected says how many.
func counted(kind string, n int) string {
	if n > 1 {
		return words.Count(n, strings.ToLower(kind)) + " selected"
	}
	return kind
}

func inScene(in *Context) []crumb { return []crumb{{"Scene", in.Session.SelectScene}} }

func inBinding(in *Context) []crumb {
	if in.Session.SelectedBinding() == session.None {
		return inScene(in)
	}
	return append(inScene(in), crumb{bindingName(in, in.Binding().ID), func() { in.Session.SelectBinding(in.Session.SelectedBinding()) }})
}

// aboveTrack leads to the rig that the active track animates, or else to its binding.
func aboveTrack(in *Context) []crumb {
	s, above := in.Session, inBinding(in)
	if hasRig(in) {
		id := in.Binding().Rigs[s.RigInUse()].ID
		return append(above, crumb{kinds.RigName(id), func() { s.SelectRig(s.SelectedBinding(), id) }})
	}
	return above
}

func sceneTitle(in *Context) title {
	return title{name: cmp.Or(in.Session.Document().Name, "Untitled"), kind: "Scene"}
}

func specTitle(in *Context) title {
	spec, _ := selectedSpec(in)
	return title{inScene(in), words.Spec(in.Session.Document(), spec.ID), "Spec"}
}

func shotTitle(in *Context) title {
	return title{inScene(in), selectedShot(in).Label(), counted("Shot", len(session.Shots(in.Session).All()))}
}

func objectTitle(in *Context) title {
	b := in.Binding()
	family, _ := kinds.SplitBindingID(b.ID)
	kind := "Actor"
	switch {
	case b.Kind != doc.BindingEntity:
		kind = string(b.Kind)
	case b.StandIn == doc.StandInLight:
		kind = "Light"
	case family == "Prop", family == "Light":
		kind = family
	case family == "" && (strings.HasPrefix(b.EntityID, "Prop.") || b.StandIn != "" && b.StandIn != doc.StandInFigure):
		kind = "Prop"
	}
	return title{inScene(in), bindingName(in, b.ID), kind}
}

func rigTitle(in *Context) title {
	return title{inBinding(in), rigName(in.Binding().Rigs[in.Session.SelectedRig()]), "Rig"}
}

func jointTitle(in *Context) title {
	return title{inBinding(in), words.Joint(in.Session.Selection().Joint), "Joint"}
}

func clipTitle(in *Context) title {
	return title{inBinding(in), selectedClip(in).Animation, counted("Clip", len(in.Session.Selection().Clips))}
}

func lineTitle(in *Context) title {
	line, kind := selectedLine(in), "Line"
	if line.Sound != "" {
		kind = "Voiced line"
	}
	return title{inBinding(in), strings.Join(strings.Fields(line.Text), " "), counted(kind, len(in.Session.Blocks().Selected().Lines))}
}

func trackTitle(in *Context) title {
	return title{aboveTrack(in), words.Property(in.Session.Track()), "Track"}
}

func keyTitle(in *Context) title {
	s := in.Session
	above := append(aboveTrack(in), crumb{words.Property(s.Track()), func() { s.SelectKeys(nil, doc.KeyRef{}) }})
	if isSound(in) && in.Key.Value.Text() != "" {
		return title{above, path.Base(in.Key.Value.Text()), "Sound"}
	}
	return title{above, "Frame " + strconv.Itoa(in.Key.Frame), counted("Key", s.Selection().Keys.Len())}
}
