package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
)

// AddBinding adds a binding last in the list. Its id, and the fields that its
// kind needs, are made from the name.
func AddBinding(d *doc.Document, kind doc.BindingKind, name string) (*doc.Document, error) {
	if !slices.Contains(doc.BindingKinds(), kind) {
		return nil, fmt.Errorf("%q is no kind of binding", kind)
	}
	if name = idPart(name); name == "" && kind != doc.BindingGlobal {
		return nil, errors.New("give the binding a name")
	}
	prefix := string(kind)
	if kind == doc.BindingEntity {
		prefix = "Actor"
	}
	if name == prefix {
		name = ""
	}
	b := doc.Binding{ID: freeBindingID(d, strings.TrimSuffix("Binding."+prefix+"."+name, ".")), Kind: kind}
	d = d.Clone()
	d.Bindings = plus(d.Bindings, withNeededFields(b))
	return d, nil
}

// idPart returns a name as ids spell it.
func idPart(name string) string { return strings.Join(strings.Fields(name), "") }

func freeBindingID(d *doc.Document, want string) string {
	return freeID(want, d.Bindings, func(b doc.Binding) string { return b.ID })
}

// withNeededFields fills the empty fields that b's kind needs, from its id.
func withNeededFields(b doc.Binding) doc.Binding {
	fill := func(field *string, text string) {
		if *field == "" {
			*field = text
		}
	}
	switch b.Kind {
	case doc.BindingComponent:
		fill(&b.ComponentID, lastPart(b.ID))
		fill(&b.EntityID, b.Label())
	case doc.BindingEntity, doc.BindingCamera:
		fill(&b.EntityID, b.Label())
	case doc.BindingSpawnable:
		fill(&b.ClassPath, "/Game/"+lastPart(b.ID))
	case doc.BindingGlobal:
	}
	return b
}

func lastPart(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }

// UpdateBinding replaces binding i. Tracks, cuts and children follow a new id,
// and a new kind gets the fields that it needs.
func UpdateBinding(d *doc.Document, i int, b doc.Binding) (*doc.Document, error) {
	old := d.Bindings[i]
	if b.Kind != old.Kind {
		b = withNeededFields(b)
	}
	if err := errors.Join(checkNewID("binding", b.ID, old.ID, d.BindingIndex(b.ID) >= 0), checkBinding(d, old, b)); err != nil {
		return nil, err
	}
	out := d.Clone()
	if b.ID != old.ID && d.BindingIndex(old.ID) == i {
		out = withBindingRenamed(d, old.ID, b.ID)
	}
	out.Bindings = withItem(out.Bindings, i, b)
	return out, nil
}

func checkBinding(d *doc.Document, old, b doc.Binding) error {
	needed := withNeededFields(b)
	if b.EntityID != old.EntityID && b.EntityID != needed.EntityID || b.ComponentID != old.ComponentID && b.ComponentID != needed.ComponentID ||
		b.ClassPath != old.ClassPath && b.ClassPath != needed.ClassPath {
		return fmt.Errorf("a binding of the kind %s needs this field", b.Kind)
	}
	for id, steps := b.Parent, 0; b.Parent != old.Parent && id != "" && steps <= len(d.Bindings); steps++ {
		parent, ok := d.FindBinding(id)
		if !ok && steps == 0 {
			return fmt.Errorf("there is no binding with the id %q", id)
		} else if id == old.ID {
			return errors.New("a binding cannot be its own parent, or its child's child")
		}
		id = parent.Parent
	}
	p := b.RestPose()
	sum := p.Location.X + p.Location.Y + p.Location.Z + p.Rotation.Pitch + p.Rotation.Yaw + p.Rotation.Roll + p.Scale.X + p.Scale.Y + p.Scale.Z
	if math.IsNaN(0*sum) || p.FieldOfView != old.RestPose().FieldOfView && !(p.FieldOfView > 0 && p.FieldOfView < 180) {
		return errors.New("a rest pose needs finite numbers, and a field of view between 0 and 180°")
	}
	return nil
}

func withBindingRenamed(d *doc.Document, old, id string) *doc.Document {
	d = withReferences(d, func(t *doc.Track, k *doc.Keyframe) {
		if t.Path == doc.PathCameraCut && k.Value == doc.NameValue(old) {
			k.Value = doc.NameValue(id)
		}
	})
	for i, t := range d.Tracks {
		if t.BindingID == old {
			d.Tracks[i] = t.WithKeys(t.Keys)
			d.Tracks[i].BindingID = id
		}
	}
	if old != "" {
		d.Bindings = reparented(d.Bindings, old, id)
	}
	return d
}

func reparented(bindings []doc.Binding, old, parent string) []doc.Binding {
	bindings = slices.Clone(bindings)
	for i := range bindings {
		if bindings[i].Parent == old {
			bindings[i].Parent = parent
		}
	}
	return bindings
}

// DeleteBinding removes binding i and its tracks. Its children pass to its parent.
func DeleteBinding(d *doc.Document, i int) (*doc.Document, error) {
	b, out := d.Bindings[i], d.Clone()
	if out.Bindings = withoutItem(d.Bindings, i); out.BindingIndex(b.ID) >= 0 {
		return out, nil // its twin keeps the tracks
	}
	var conflict ConflictError
	out.Tracks = slices.DeleteFunc(slices.Clone(d.Tracks), func(t *doc.Track) bool {
		if t.BindingID == b.ID && t.Locked {
			conflict.Locked = append(conflict.Locked, t.ID)
		}
		return t.BindingID == b.ID
	})
	if conflict.Locked != nil {
		return nil, &conflict
	}
	if b.ID != "" {
		out.Bindings = reparented(out.Bindings, b.ID, b.Parent)
	}
	return withoutUnusedSpecs(d, out), nil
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
