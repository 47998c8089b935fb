package list

import (
	"slices"
	"strings"
	"unicode"
)

// Search returns the positions of the items whose text and note hold all the words of a query, the closest names first.
// Items that match equally well keep their order.
func Search(query string, items []Item) []int {
	query = strings.TrimSpace(query)
	terms := strings.Fields(strings.ToLower(strings.ReplaceAll(query, "@", " "))) // lists show a role without its @
	var byRank [ranks][]int
	for i, item := range items {
		if holdsAll(item.Text+" "+item.Note, terms) {
			rank := rankOf(item.Text, query, terms)
			byRank[rank] = append(byRank[rank], i)
		}
	}
	return slices.Concat(byRank[:]...)
}

// How closely a name matches a query, the best first.
const (
	rankExact = iota
	// rankSameLetters ignores case, spaces and punctuation.
	rankSameLetters
	// rankUnqualified ignores a namespace too, as in "mixamorig:Head", "Armature|Idle" and "Actor.Hero".
	rankUnqualified
	rankPrefix
	rankInName
	// rankNameAndNote is for a query such as "head knight": one word is the name, and the note has the others.
	rankNameAndNote
	rankOther
	ranks
)

func rankOf(name, query string, terms []string) int {
	wanted := letters(query)
	switch {
	case query == "" || name == query:
		return rankExact
	case letters(name) == wanted:
		return rankSameLetters
	case letters(name[strings.LastIndexAny(name, ".:|/")+1:]) == wanted:
		return rankUnqualified
	case strings.HasPrefix(letters(name), wanted):
		return rankPrefix
	case holdsAll(name, terms):
		return rankInName
	case slices.Contains(terms, strings.ToLower(name)):
		return rankNameAndNote
	default:
		return rankOther
	}
}

func holdsAll(text string, terms []string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
}

// letters returns the letters and digits of a text, in lower case.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
