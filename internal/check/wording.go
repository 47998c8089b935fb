package check

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"cueline/internal/project"
	"cueline/internal/variant"
)

// wording says what some of the variants that were checked have in common. Those are every
// combination of their choices, so counts alone tell whether a condition always leads to a fault.
type wording struct {
	project  *project.Project
	checked  *tally
	narrowed bool
}

// condition is that a variant has one of some values on an axis.
type condition struct {
	axis
	values []string
}

func (w *wording) describe(t *tally) string {
	switch {
	case w.checked.total == 1:
		return ""
	case t.total == w.checked.total && w.narrowed:
		return "in every variant that was checked"
	case t.total == w.checked.total:
		return "in every variant"
	}
	// Every variant with the fault meets the necessary conditions, and so many do.
	var necessary []condition
	meeting := 1
	for _, a := range t.axes {
		if meeting *= len(t.values[a]); len(t.values[a]) < len(w.checked.values[a]) {
			necessary = append(necessary, condition{a, t.values[a]})
		}
	}
	if t.total == meeting {
		return w.exactly(necessary, true)
	}
	if sufficient, covered := t.sufficient(w.checked.values, w.checked.total); covered > 0 {
		return w.partly(t.total, t.total-covered, nil, sufficient)
	}
	sufficient, covered := t.sufficient(t.values, meeting)
	return w.partly(t.total, t.total-covered, necessary, sufficient)
}

// sufficient returns the conditions that each lead to the fault in all combinations of some values, and how many meet any of them.
func (t *tally) sufficient(among map[axis][]string, combinations int) (conditions []condition, covered int) {
	neither := 1
	for _, a := range t.axes {
		always := slices.DeleteFunc(slices.Clone(t.values[a]), func(value string) bool {
			return t.counts[choice{a, value}] < combinations/len(among[a])
		})
		if neither *= len(among[a]) - len(always); len(always) > 0 {
			conditions = append(conditions, condition{a, always})
		}
	}
	return conditions, combinations - neither
}

// partly describes some variants that are not all those that meet the necessary conditions. Others of them meet no sufficient one.
func (w *wording) partly(total, others int, necessary, sufficient []condition) (text string) {
	switch len(sufficient) {
	case 0:
		text = fmt.Sprintf("in %d of %d variants", total, w.checked.total)
		if len(necessary) > 0 {
			text += ", only when " + w.clauses(necessary, " and ")
		}
		return text
	case 1:
		rest := slices.DeleteFunc(necessary, func(c condition) bool { return c.axis == sufficient[0].axis })
		text = w.exactly(slices.SortedStableFunc(slices.Values(append(sufficient, rest...)), func(a, b condition) int {
			return int(a.kind) - int(b.kind)
		}), others == 0)
	default:
		text = "whenever " + w.clauses(sufficient, ", or ")
		if len(necessary) > 0 {
			text += ", provided that " + w.clauses(necessary, " and ")
		}
	}
	if others > 0 {
		text += ", and in " + count(others, "other variant")
	}
	return text
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// exactly describes all the variants that meet every one of some conditions, and says whether only those are meant.
func (w *wording) exactly(conditions []condition, only bool) string {
	cast := slices.IndexFunc(conditions, func(c condition) bool { return c.kind != castAxis })
	if cast < 0 || !only {
		return "whenever " + w.clauses(conditions, " and ")
	}
	var others []string
	for _, c := range conditions[cast:] {
		others = append(others, w.state(c))
	}
	text := "only " + strings.Join(others, " and ")
	if cast > 0 {
		text = "whenever " + w.clauses(conditions[:cast], " and ") + ", but " + text
	}
	return text
}

func (w *wording) clauses(conditions []condition, conjunction string) string {
	var clauses []string
	for _, c := range conditions {
		if c.kind == castAxis {
			clauses = append(clauses, w.characters(c)+" is the "+variant.PartName(c.bindingID))
		} else {
			clauses = append(clauses, "it is "+w.state(c))
		}
	}
	return strings.Join(clauses, conjunction)
}

// state words a condition on the side or the language.
func (w *wording) state(c condition) string {
	switch {
	case c.kind == languageAxis:
		return "in " + anyOf(c.values, languageName)
	case c.values[0] == "true":
		return "mirrored"
	}
	return "unmirrored"
}

func (w *wording) characters(c condition) string {
	name := func(id string) string { return characterName(w.project, id) }
	var named, rest []string // in the roster's order
	for _, id := range w.checked.values[c.axis] {
		if slices.Contains(c.values, id) {
			named = append(named, id)
		} else {
			rest = append(rest, id)
		}
	}
	if len(named) > 3 && len(rest) < len(named) {
		return "anyone but " + anyOf(rest, name)
	}
	return anyOf(named, name)
}

func characterName(p *project.Project, id string) string {
	if c := p.Character(id); c != nil {
		return c.Name()
	}
	return id
}

func languageName(code string) string {
	if tag, err := language.Parse(code); err == nil {
		if name := display.English.Tags().Name(tag); name != "" {
			return name
		}
	}
	return code
}

// anyOf lists names as "A, B or C".
func anyOf(values []string, name func(string) string) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = name(value)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
