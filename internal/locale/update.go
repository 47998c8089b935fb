package locale

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cueline/doc"
)

// Script is the lines of one sequence.
type Script struct {
	SequenceID string
	Lines      []Line
	// Partial keeps the entries of lines that it lacks, which may be those of another file with the same id.
	Partial bool
}

// ScriptOf returns all that a sequence says in any cast.
func ScriptOf(d *doc.Document) (Script, error) {
	if d.ID == "" {
		return Script{}, errors.New("the sequence has no id, by which translations are found; give it one")
	}
	return Script{SequenceID: d.ID, Lines: allLines(d)}, nil
}

// Update gives the catalog an entry for each line of some sequences. Those of other sequences stay as they are.
func (c *Catalog) Update(scripts ...Script) {
	u := newUpdate(c, scripts)
	blocks := map[string][]*entry{}
	for _, s := range scripts {
		blocks[s.SequenceID] = u.entriesOf(s.Lines)
	}
	// A sequence's entries stand together, where its first was.
	var live, obsolete []*entry
	for _, e := range c.entries {
		id, owned := u.owner(e)
		if owned && !e.obsolete && !u.used[e] {
			e.obsolete, e.notes, e.text = true, nil, nil
		}
		switch {
		case e.obsolete:
			obsolete = append(obsolete, e)
		case !owned:
			live = append(live, e)
		case !u.revived[e]:
			live, blocks[id] = append(live, blocks[id]...), nil
		}
	}
	for _, s := range scripts {
		live = append(live, blocks[s.SequenceID]...)
	}
	c.entries = slices.Concat(live, obsolete)
	c.index()
}

type update struct {
	// sequences holds the ids that are updated, and contexts the sequence of each of their lines.
	// All go by message.key.
	sequences map[string]bool
	contexts  map[string]string
	wanted    map[message]bool
	// These hold the entries from before the update.
	byMessage map[message]*entry
	byContext map[string][]*entry
	bySource  map[string]string

	used, revived map[*entry]bool
}

func newUpdate(c *Catalog, scripts []Script) *update {
	u := &update{
		sequences: map[string]bool{}, contexts: map[string]string{}, wanted: map[message]bool{},
		byMessage: map[message]*entry{}, byContext: c.byContext, bySource: map[string]string{},
		used: map[*entry]bool{}, revived: map[*entry]bool{},
	}
	for _, s := range scripts {
		u.sequences[norm.NFC.String(s.SequenceID)] = !s.Partial
		for _, l := range s.Lines {
			key := l.message().key()
			u.contexts[key.context], u.wanted[key] = s.SequenceID, true
		}
	}
	for _, e := range c.entries {
		key := e.key()
		if known := u.byMessage[key]; known == nil || known.obsolete {
			u.byMessage[key] = e
		}
		if !e.isFuzzy() {
			u.bySource[key.source] = cmp.Or(u.bySource[key.source], e.translation)
		}
	}
	return u
}

// owner returns the sequence of an entry, if that is being updated.
func (u *update) owner(e *entry) (id string, owned bool) {
	context := e.key().context
	if id, owned = u.contexts[context]; owned {
		return id, true
	}
	slash := strings.LastIndex(context, "/") // a sequence's id may have slashes of its own
	id = context[:max(slash, 0)]
	return id, u.sequences[id]
}

func (u *update) entriesOf(lines []Line) (entries []*entry) {
	for _, l := range lines {
		e := u.entryFor(l.message())
		if u.used[e] { // two tracks say the same with keys of one id
			continue
		}
		u.used[e], u.revived[e], u.byMessage[e.key()] = true, e.obsolete, e
		if e.obsolete || !slices.Equal(e.notes, l.notes()) {
			e.obsolete, e.notes, e.text = false, l.notes(), nil
		}
		entries = append(entries, e)
	}
	return entries
}

func (u *update) entryFor(m message) *entry {
	key := m.key()
	if e := u.byMessage[key]; e != nil {
		return e
	}
	for _, e := range u.byContext[key.context] {
		if !u.wanted[e.key()] { // the line has changed
			if e.translation != "" {
				e.previous = cmp.Or(e.previous, e.source)
				e.setFuzzy(true)
			}
			e.source, e.text = m.source, nil
			return e
		}
	}
	// A line that was moved, or whose sequence was renamed, is offered the translation of the same words.
	e := &entry{message: m, translation: u.bySource[key.source]}
	e.setFuzzy(e.translation != "")
	return e
}

// Translate sets the translation of a line that Update has entered, as one that needs no review.
func (c *Catalog) Translate(l Line, text string) error {
	key := l.message().key()
	for _, e := range c.byContext[key.context] {
		if e.key() == key {
			e.translation = plain(text)
			e.setFuzzy(false)
			return nil
		}
	}
	return errors.New("the line is no longer in the sequence")
}

// Count returns how many of the scripts' lines are in each state.
func (c *Catalog) Count(scripts ...Script) (counts Counts) {
	for _, s := range scripts {
		for _, l := range s.Lines {
			counts[c.Find(l).State]++
		}
	}
	return counts
}
