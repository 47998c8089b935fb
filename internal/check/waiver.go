package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
)

func checkWaivers(d *doc.Document) error {
	for _, w := range d.Waivers {
		if _, err := typeNamed(w.Type); err != nil {
			return fmt.Errorf("the waiver %q %w", w.ID, err)
		}
		if strings.TrimSpace(w.Reason) == "" {
			return fmt.Errorf("the waiver %q has no reason; say why the fault is accepted", w.ID)
		}
	}
	return nil
}

// applyWaivers marks a finding with the first waiver that accepts it, or else with one that it has outgrown.
func applyWaivers(waivers []doc.Waiver, f *Finding, language string) {
	for i := range waivers {
		if w := &waivers[i]; !f.Waived && isAbout(w, f.Identity) && covers(w, f, language) {
			f.WaiverID, f.Waived = w.ID, f.Amount <= w.Amount+rounding
		}
	}
}

func isAbout(w *doc.Waiver, id Identity) bool {
	return w.Type == id.Type.Name && w.ShotID == id.ShotID && w.ItemID == id.ItemID &&
		w.BindingID == id.BindingID && w.OtherBindingID == id.OtherBindingID
}

func covers(w *doc.Waiver, f *Finding, language string) bool {
	for _, part := range w.Cast {
		if !slices.Contains(w.Cast, doc.Casting{BindingID: part.BindingID, CharacterID: f.Variant.Cast[part.BindingID]}) {
			return false
		}
	}
	return w.Mirrored.Or(f.Variant.Mirrored) == f.Variant.Mirrored && (len(w.Languages) == 0 || slices.Contains(w.Languages, language))
}

// Waiver returns the waiver that accepts a fault at its present amount, for the characters, sides and languages that have it.
// It has no reason yet.
func (c *Checker) Waiver(f *Fault) doc.Waiver {
	id, p := f.Worst.Identity, c.source.Project
	w := doc.Waiver{
		Type: id.Type.Name, ShotID: id.ShotID, BindingID: id.BindingID, OtherBindingID: id.OtherBindingID, ItemID: id.ItemID,
		Amount: id.Type.Unit.RoundUp(f.Worst.Amount),
	}
	w.ID = doc.UniqueID("Waiver."+w.Type, func(taken string) bool {
		return slices.ContainsFunc(c.source.Document.Waivers, func(other doc.Waiver) bool { return other.ID == taken })
	})
	ofLine := id.Type.IsOfLine()
	if p == nil {
		return w
	}
	if len(p.Characters) > 0 && (!ofLine || len(c.overridden().lines) > 0) {
		w.Cast = c.castOf(f)
	}
	if sides := f.values[axis{kind: sideAxis}]; len(sides) == 1 && !ofLine {
		w.Mirrored = doc.Some(f.Worst.Variant.Mirrored)
	}
	if languages := f.values[axis{kind: languageAxis}]; len(languages) < len(p.Languages) && ofLine {
		w.Languages = slices.Clone(languages)
	}
	return w
}

// castOf lists who plays each part in a fault, less the parts in which the whole roster has it.
func (c *Checker) castOf(f *Fault) (cast []doc.Casting) {
	for _, part := range c.source.Parts() {
		characters := f.values[axis{castAxis, part}]
		if len(characters) == len(c.source.Project.Characters) && len(characters) > 1 {
			continue
		}
		if characters == nil {
			characters = []string{""}
		}
		for _, character := range characters {
			cast = append(cast, doc.Casting{BindingID: part, CharacterID: character})
		}
	}
	return cast
}

// Waive returns the document with a fault's Waiver. That replaces one for the same finding in the same variants.
func (c *Checker) Waive(f *Fault, reason string) (*doc.Document, error) {
	w := c.Waiver(f)
	if w.Reason = strings.TrimSpace(reason); w.Reason == "" {
		return nil, errors.New("a waiver needs a reason")
	}
	d := c.source.Document.Clone()
	d.Waivers = slices.Clone(d.Waivers)
	for i, old := range d.Waivers {
		if isAbout(&old, f.Worst.Identity) && old.Mirrored == w.Mirrored && slices.Equal(old.Cast, w.Cast) &&
			slices.Equal(old.Languages, w.Languages) {
			d.Waivers[i].Amount, d.Waivers[i].Reason = w.Amount, w.Reason
			return d, nil
		}
	}
	d.Waivers = append(d.Waivers, w)
	return d, nil
}

// DeleteWaiver returns d without the waiver that has an id.
func DeleteWaiver(d *doc.Document, id string) *doc.Document {
	d = d.Clone()
	d.Waivers = append([]doc.Waiver(nil), slices.DeleteFunc(slices.Clone(d.Waivers), func(w doc.Waiver) bool { return w.ID == id })...)
	return d
}
