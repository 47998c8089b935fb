package lipsync

import (
	"slices"
	"strings"
	"unicode"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/pose"
	"cueline/internal/speech"
)

// mouth is how a model can show speech.
type mouth struct {
	// kind names it for people.
	kind     string
	controls []control
}

// control is one property that speech drives.
type control struct {
	track edit.Template
	// gains holds its weight in each viseme.
	gains speech.Shape
	value func(weight float64) doc.Value
}

func (c *control) weight(shape speech.Shape) (weight float64) {
	for v, gain := range c.gains {
		weight += gain * shape[v]
	}
	return weight
}

// mouthOf returns the best mouth that a model has.
func mouthOf(model *character.Model) (m mouth, found bool) {
	targets := map[string][]string{}
	for _, name := range model.MorphTargets() {
		targets[plainName(name)] = append(targets[plainName(name)], name)
	}
	for _, m := range []mouth{visemeMouth(targets), arKitMouth(targets), openMouth(targets)} {
		if len(m.controls) > 0 {
			return m, true
		}
	}
	m = jawMouth(model)
	return m, len(m.controls) > 0
}

// plainName drops a name's namespace, case and separators: "blendShape1.jaw_Open" becomes "jawopen".
func plainName(name string) string {
	name = strings.ToLower(name[strings.LastIndexAny(name, ".:|")+1:])
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
	if at := strings.Index(name, "fclmth"); at > 0 { // VRoid puts the mesh's name first
		return name[at:]
	}
	return name
}

// morphControls returns a control for each of the names, since two meshes may spell one target differently.
func morphControls(names []string, gains speech.Shape) (controls []control) {
	for _, name := range names {
		controls = append(controls, control{edit.MorphTemplate(name), gains, doc.FloatValue})
	}
	return controls
}

// visemePrefixes are those of Oculus, VRChat, VRoid and VRM, in order of preference.
var visemePrefixes = []string{"viseme", "v", "vrcv", "fclmth", "mth", "mouth", ""}

// visemes gives the names of each viseme, and what a model that lacks it shows instead. A substitute is an earlier viseme.
var visemes = [speech.VisemeCount]struct {
	names      []string
	substitute speech.Viseme
	gain       float64
}{
	speech.A:  {names: []string{"aa", "a", "ah", "あ"}},
	speech.E:  {[]string{"e", "ee", "eh", "え"}, speech.A, 0.6},
	speech.I:  {[]string{"i", "ih", "い"}, speech.E, 0.6},
	speech.O:  {[]string{"o", "oh", "お"}, speech.A, 0.7},
	speech.U:  {[]string{"u", "ou", "oo", "う"}, speech.O, 0.6},
	speech.PP: {names: []string{"pp"}},
	speech.FF: {[]string{"ff"}, speech.I, 0.2},
	speech.SS: {[]string{"ss"}, speech.I, 0.4},
}

func visemeMouth(targets map[string][]string) mouth {
	for _, prefix := range visemePrefixes {
		var names [speech.VisemeCount][]string
		var gains [speech.VisemeCount]speech.Shape
		count := 0
		for v, viseme := range visemes {
			if i := slices.IndexFunc(viseme.names, func(name string) bool { return targets[prefix+name] != nil }); i >= 0 {
				names[v] = targets[prefix+viseme.names[i]]
				gains[v][v] = 1
				count++
				continue
			}
			for other := range gains {
				gains[other][v] = viseme.gain * gains[other][viseme.substitute]
			}
		}
		if names[speech.A] == nil || count < 3 {
			continue
		}
		m := mouth{kind: "visemes"}
		for v := range names {
			m.controls = append(m.controls, morphControls(names[v], gains[v])...)
		}
		return m
	}
	return mouth{}
}

// castMouth holds speech for a model that has no mouth, so that those cast in its place can speak.
func castMouth() mouth {
	targets := map[string][]string{}
	for _, viseme := range visemes {
		name := pose.CastViseme + viseme.names[0]
		targets[plainName(name)] = []string{name}
	}
	m := visemeMouth(targets)
	m.kind = "visemes for its cast, since its own model has no mouth"
	return m
}

// opening is how far each viseme opens the mouth.
var opening = speech.Shape{speech.A: 1, speech.E: 0.6, speech.I: 0.3, speech.O: 0.75, speech.U: 0.3, speech.FF: 0.1, speech.SS: 0.12}

// arKitShapes builds visemes from ARKit's shapes. Its jawOpen at 1 is a yawn, which speech never reaches.
var arKitShapes = []struct {
	name  string
	gains speech.Shape
}{
	{"jawopen", speech.Shape{speech.A: 0.55, speech.E: 0.3, speech.I: 0.14, speech.O: 0.4, speech.U: 0.12, speech.FF: 0.05, speech.SS: 0.06}},
	{"mouthfunnel", speech.Shape{speech.O: 0.6, speech.U: 0.35}},
	{"mouthpucker", speech.Shape{speech.O: 0.2, speech.U: 0.75}},
	{"mouthstretch", speech.Shape{speech.E: 0.3, speech.I: 0.5, speech.SS: 0.35}},
	{"mouthpress", speech.Shape{speech.PP: 0.6}},
	{"mouthrolllower", speech.Shape{speech.PP: 0.2, speech.FF: 0.6}},
}

func arKitMouth(targets map[string][]string) mouth {
	if targets["jawopen"] == nil {
		return mouth{}
	}
	m := mouth{kind: "ARKit shapes"}
	for _, shape := range arKitShapes {
		for _, side := range []string{"", "left", "right", "l", "r"} {
			m.controls = append(m.controls, morphControls(targets[shape.name+side], shape.gains)...)
		}
	}
	return m
}

func openMouth(targets map[string][]string) mouth {
	for _, name := range []string{"mouthopen", "openmouth", "vopen", "jawdrop", "visemeaa", "aa"} {
		if names := targets[name]; names != nil {
			return mouth{"the morph target " + names[0], morphControls(names, opening)}
		}
	}
	return mouth{}
}
