package humanoid

import (
	"regexp"
	"slices"
	"strings"
)

// name is a joint's name in lower-case words, less its side, its numbers and words that every joint may have.
type name struct {
	words []string
	side  Side
}

var (
	// A capital starts a word, and a run of capitals is one: "LHandIK" is L, Hand and IK.
	wordStart = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll})|(\p{Ll})(\p{Lu})`)
	word      = regexp.MustCompile(`\pL+`)

	sideWords    = map[string]Side{"l": Left, "left": Left, "lf": Left, "lft": Left, "r": Right, "right": Right, "rt": Right, "rgt": Right}
	fillerWords  = strings.Fields("joint jnt bone bind bnd def deform bend base jt skin m c x stretch")
	controlWords = strings.Fields("ik pole target ctrl control mch org vis tweak")
)

func parseName(text string) (n name) {
	text = text[strings.LastIndexAny(text, ":|")+1:]
	for _, w := range word.FindAllString(strings.ToLower(wordStart.ReplaceAllString(text, "$1$3 $2$4")), -1) {
		for _, side := range [...]string{"left", "right"} {
			if rest, joined := strings.CutPrefix(w, side); joined && rest != "" {
				n.side, w = sideWords[side], rest
			}
		}
		if side, isSide := sideWords[w]; isSide {
			n.side = side
		} else if !slices.Contains(fillerWords, w) {
			n.words = append(n.words, w)
		}
	}
	return n
}

// SplitSide returns the side that the name of a node or a morph target gives, and what it has in common with its mirror's.
func SplitSide(text string) (Side, string) {
	n := parseName(text)
	return n.side, strings.Join(n.words, " ")
}

// is reports whether the name ends in a term, as one word or two. What comes before is a rig's prefix.
func (n name) is(term string) bool {
	last := len(n.words) - 1
	return last >= 0 && n.words[last] == term || last >= 1 && n.words[last-1]+n.words[last] == term
}

func (n name) has(words ...string) bool {
	return slices.ContainsFunc(n.words, func(w string) bool { return slices.Contains(words, w) })
}

// isControl reports whether the name is that of an animator's control, which lies where a bone does but is none.
func (n name) isControl() bool { return n.has(controlWords...) }

// The terms for each part, the surest first.
var (
	hipsTerms     = strings.Fields("hips pelvis hip")
	shoulderTerms = strings.Fields("clavicle collar collarbone shoulder scapula")
	toesTerms     = strings.Fields("toes toe toebase ball foot")
	socketTerms   = strings.Fields("handslot slot socket grip weapon prop item holder attach hold")
	fingerTerms   = [fingerCount][]string{{"thumb"}, {"index", "pointer"}, {"middle", "mid"}, {"ring"}, {"little", "pinky", "pinkie"}}

	armTerms = limbTerms{
		upper: strings.Fields("upperarm uparm armupper shldr humerus bicep arm shoulder"),
		lower: strings.Fields("lowerarm forearm armlower loarm lowarm elbow"),
		end:   strings.Fields("hand wrist palm"),
	}
	legTerms = limbTerms{
		upper: strings.Fields("upperleg upleg legupper thigh femur leg hip"),
		lower: strings.Fields("lowerleg leglower loleg lowleg calf shin knee leg"),
		end:   strings.Fields("ankle foot"),
	}
)

type limbTerms struct{ upper, lower, end []string }

// named returns those of the nodes on a side that have one of the terms, in the order of the terms.
func (t *tree) named(nodes []int, side Side, terms ...string) (found []int) {
	for _, term := range terms {
		found = append(found, where(nodes, func(node int) bool { return t.names[node].side == side && t.names[node].is(term) })...)
	}
	return found
}

func first(nodes []int) int {
	if len(nodes) == 0 {
		return None
	}
	return nodes[0]
}
