package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
	"cueline/internal/model/refs"
)

// AddBinding adds a binding last in the list. Its id, and the fields that its
// kind needs, are made from the name.
func AddBinding(d *doc.Document, kind doc.BindingKind, name string) (*doc.Document, error) {
	if !slices.Contains(doc.BindingKinds(), kind) {
		return nil, fmt.Errorf("%q is no kind of binding", kind)
	}
	name = naming.IDPart(name)
	if name == "" && kind != doc.BindingGlobal {
		return nil, errors.New("give the binding a name")
	}
	prefix := string(kind)
	if kind == doc.BindingEntity {
		prefix = "Actor"
	}
	if name == prefix {
		name = ""
	}
	b := doc.Binding{ID: naming.FreeBindingID(d, strings.TrimSuffix("Binding."+prefix+"."+name, ".")), Kind: kind}
	d = d.Clone()
	d.Bindings = plus(d.Bindings, naming.WithRequiredFields(b))
	return d, nil
}

// UpdateBinding replaces binding i. All that names it follows a new id,
// and a new kind gets the fields that it needs.
func UpdateBinding(d *doc.Document, i int, b doc.Binding) (*doc.Document, error) {
	old := d.Bindings[i]
	if b.Kind != old.Kind {
		b = naming.WithRequiredFields(b)
	}
	if err := errors.Join(checkNewID("binding", b.ID, old.ID, d.BindingIndex(b.ID) >= 0), checkBinding(old, b)); err != nil {
		return nil, err
	}
	out := d.Clone()
	out.Bindings = withItem(d.Bindings, i, b)
	if b.ID != old.ID && d.BindingIndex(old.ID) == i {
		out = refs.Rename(out, refs.Bindings, old.ID, b.ID)
	}
	if err := checkUses(out, old, out.Bindings[i]); err != nil {
		return nil, err
	}
	if b.Kind != old.Kind || b.Lens != old.Lens || len(b.Rigs) != len(old.Rigs) { // and not on each move of a drag
		return withoutNewErrors(d, out)
	}
	return out, nil
}

// checkUses refuses a new parent or target of d's binding b that is unknown, or closes a loop.
func checkUses(d *doc.Document, old, b doc.Binding) error {
	had := map[string]bool{}
	for r := range refs.OfBinding(old, refs.Bindings) {
		had[r.To] = had[r.To] || !r.Weak
	}
	for r := range refs.OfBinding(b, refs.Bindings) {
		switch {
		case had[r.To] || r.To == b.ID && had[old.ID]:
		case d.BindingIndex(r.To) < 0:
			return fmt.Errorf("there is no binding with the id %q", r.To)
		default:
			if err := checkLoop(d, r); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkBinding(old, b doc.Binding) error {
	needed := naming.WithRequiredFields(b)
	if b.EntityID != old.EntityID && b.EntityID != needed.EntityID ||
		b.ComponentID != old.ComponentID && b.ComponentID != needed.ComponentID ||
		b.ClassPath != old.ClassPath && b.ClassPath != needed.ClassPath {
		return fmt.Errorf("a binding of the kind %s needs this field", b.Kind)
	}
	p := b.RestPose()
	sum := p.Location.X + p.Location.Y + p.Location.Z + p.Rotation.Pitch + p.Rotation.Yaw + p.Rotation.Roll + p.Scale.X + p.Scale.Y +
		p.Scale.Z
	if math.IsNaN(0*sum) || p.FieldOfView != old.RestPose().FieldOfView && !(p.FieldOfView > 0 && p.FieldOfView < 180) {
		return errors.New("a rest pose needs finite numbers, and a field of view between 0 and 180°")
	}
	return nil
}

// bindingPositions returns the position of the first binding with each id.
func bindingPositions(d *doc.Document) map[string]int {
	positions := make(map[string]int, len(d.Bindings))
	for i, b := range slices.Backward(d.Bindings) {
		positions[b.ID] = i
	}
	return positions
}

// DeleteBindings removes the bindings at those positions, and their tracks. A child passes to its
// nearest ancestor that stays. It refuses to take a shot's camera, or the target of a rig that stays.
func DeleteBindings(d *doc.Document, positions []int) (*doc.Document, error) {
	selected, out, heirs := setOf(positions), d.Clone(), map[string]string{}
	out.Bindings = nil
	for i, b := range d.Bindings {
		if selected[i] {
			heirs[b.ID] = b.Parent
		} else {
			out.Bindings = append(out.Bindings, b)
		}
	}
	for _, b := range out.Bindings {
		delete(heirs, b.ID) // a binding with the same id that stays keeps all that names the id
	}
	for r := range refs.All(out, refs.Target|refs.ShotCamera|refs.Focus) {
		if _, gone := heirs[r.To]; gone {
			return nil, fmt.Errorf("%s is used by the %s; change or delete that first", kinds.BindingName(r.To), r.User)
		}
	}
	var tracks []int
	for i, t := range d.Tracks {
		if _, gone := heirs[t.BindingID]; gone {
			tracks = append(tracks, i)
		}
	}
	delete(heirs, "")
	if _, gone := heirs[out.GameplayCameraID]; gone {
		out.GameplayCameraID = ""
	}
	out, err := withoutOverridesIn(out, heirs)
	if err != nil {
		return nil, err
	}
	return DeleteTracks(refs.Rewriter{Roles: refs.Parent, To: func(r refs.Ref) string { return heirOf(heirs, r.To) }}.Document(out), tracks)
}

// heirOf follows the parents of deleted bindings to one that stays, and remembers the answer.
func heirOf(heirs map[string]string, id string) string {
	parent, gone := heirs[id]
	if !gone {
		return id
	}
	heirs[id] = "" // which ends a loop
	heirs[id] = heirOf(heirs, parent)
	return heirs[id]
}

// MoveBinding puts binding i at another position in the list.
func MoveBinding(d *doc.Document, i, to int) *doc.Document {
	d = d.Clone()
	d.Bindings = moved(d.Bindings, i, to)
	return d
}

func moved[T any](list []T, i, to int) []T {
	return slices.Insert(withoutItem(list, i), min(max(to, 0), len(list)-1), list[i])
}

// DeleteRig removes a rig and its tracks. It goes by position, since the rig's id may be invalid. Another rig with that id
// keeps the tracks.
func DeleteRig(d *doc.Document, binding, rig int) (*doc.Document, error) {
	b := d.Bindings[binding]
	id := b.Rigs[rig].ID
	b.Rigs = withoutItem(b.Rigs, rig)
	d = d.Clone()
	d.Bindings = withItem(d.Bindings, binding, b)
	if id == "" || slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == id }) {
		return d, nil
	}
	var tracks []int
	for i, t := range d.Tracks {
		if of, _ := kinds.SplitRigPath(t.Path); t.BindingID == b.ID && of == id {
			tracks = append(tracks, i)
		}
	}
	return DeleteTracks(d, tracks)
}
