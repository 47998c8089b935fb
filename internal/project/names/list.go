package names

import (
	"regexp"
	"slices"
	"strings"

	"cueline/internal/sys/spelling"
)

// Wildcard stands for any text in an entity or a property of a project.
const Wildcard = "*"

// list is names, and patterns for more.
type list struct {
	names    []string
	exact    map[string]bool
	patterns []pattern
	// suggested holds the answers of nearest, since a typo is often copied.
	suggested map[string]string
}

type pattern struct {
	*regexp.Regexp
	// prefix is the text before its first wildcard.
	prefix string
}

func newList(entries []string) *list {
	l := &list{exact: map[string]bool{}, suggested: map[string]string{}}
	for _, entry := range entries {
		prefix, _, isPattern := strings.Cut(entry, Wildcard)
		expression := strings.ReplaceAll(regexp.QuoteMeta(entry), regexp.QuoteMeta(Wildcard), ".*")
		if !isPattern {
			l.names, l.exact[entry] = append(l.names, entry), true
		} else if compiled, err := regexp.Compile("^(?s)" + expression + "$"); err == nil { // one too large matches nothing
			l.patterns = append(l.patterns, pattern{compiled, prefix})
		}
	}
	return l
}

func (l *list) has(name string) bool {
	return l.exact[name] || slices.ContainsFunc(l.patterns, func(p pattern) bool { return p.MatchString(name) })
}

// nearest returns the known name that another is a likely misspelling of, or nothing. Under Camera.*, Camra.Hero gives Camera.Hero.
func (l *list) nearest(name string) string {
	if nearest, asked := l.suggested[name]; asked {
		return nearest
	}
	const mostEdits = 3
	var candidates []string
	for _, p := range l.patterns {
		for at := range name {
			if at > len(p.prefix)+mostEdits {
				break
			}
			// Cut after the same separator, or the first letter of the rest could be taken for the typo.
			if candidate := p.prefix + name[at:]; sameEnding(name[:at], p.prefix) && p.MatchString(candidate) {
				candidates = append(candidates, candidate)
			}
		}
	}
	l.suggested[name] = spelling.Nearest(name, append(candidates, l.names...))
	return l.suggested[name]
}

func sameEnding(typed, prefix string) bool {
	return typed != "" && prefix != "" && strings.EqualFold(typed[len(typed)-1:], prefix[len(prefix)-1:]) &&
		spelling.Nearest(typed, []string{prefix}) != ""
}
