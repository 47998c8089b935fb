// Package refs visits every place where one part of a document names another, or
// a file. Rename, delete, paste, merge and validation all go through it, so none
// can miss a kind of use. Nothing in a document names a track.
package refs

import (
	"iter"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// Role specifies how one thing uses another. Roles are bits, so that a walk can ask for several.
type Role uint32

// The roles.
const (
	Parent     Role = 1 << iota // of a binding
	Target                      // of a rig, one of its subjects, or whom it faces
	Owner                       // the binding of a track
	Cut                         // a key's camera
	ShotCamera                  // a shot's camera
	Waived                      // a binding that a waiver names
	Spec                        // a key's ease
	Curve                       // a spec's authored curve
	Rig                         // the rig that a track animates, among those of its binding
	Sound                       // a key's file
	Model                       // a binding's file
	ClipSource                  // a clip's file
	Override                    // the binding that an override's character plays
	Focus                       // what a camera keeps in focus
	Gameplay                    // the sequence's stand-in for the game's camera

	Bindings = Override | Waived | Parent | Target | Owner | Cut | ShotCamera | Focus | Gameplay
	Files    = Sound | Model | ClipSource
)

// User is what holds a reference. ID is that of a binding, track, spec or shot,
// and ItemID that of a rig, clip or key in it.
type User struct {
	Role       Role
	ID, ItemID string
}

// String names the user for people.
func (u User) String() string {
	id, item := strconv.Quote(u.ID), strconv.Quote(u.ItemID)
	switch u.Role {
	case Parent, Model:
		return "binding " + id
	case Target:
		return "rig " + item + " of binding " + id
	case ClipSource:
		return "clip " + item + " of binding " + id
	case Override:
		return "override of " + item + " in " + id
	case Owner, Rig:
		return "track " + id
	case ShotCamera:
		return "shot " + id
	case Waived:
		return "waiver " + id
	case Focus:
		return "focus of camera " + id
	case Gameplay:
		return "preview of the gameplay camera"
	case Curve:
		return "ease " + id
	default:
		return "key " + item + " of track " + id
	}
}

// Ref is one use. Only a track's Owner is visited when empty, since a track must have one.
type Ref struct {
	User
	// To is the id or the file's path.
	To string
	// BindingID is the binding that the user belongs to, if any.
	BindingID string
	// Item is the position of the user's rig, clip or key.
	Item int
	// Weak marks the target of a joint rig. It is read as it was before any joint rig, so it cannot close a loop.
	// Nor can whom a Path faces, which is read before any Path has turned, or a focus target, which moves nothing.
	Weak bool
}

// Rewriter returns what each reference in one of Roles is to name: r.To to leave it.
type Rewriter struct {
	Roles Role
	To    func(r Ref) string
}

// visit rewrites one string, and reports whether it changed.
func (w Rewriter) visit(r Ref, at *string) bool {
	r.To = *at
	if w.Roles&r.Role == 0 || r.To == "" && r.Role != Owner {
		return false
	}
	*at = w.To(r)
	return *at != r.To
}

// each changes copies of a list's items, and copies the list only if one changed.
func each[T any](list *[]T, change func(i int, item *T) bool) (changed bool) {
	var item T
	for i := range *list {
		item = (*list)[i]
		if change(i, &item) {
			if !changed {
				*list, changed = slices.Clone(*list), true
			}
			(*list)[i] = item
		}
	}
	return changed
}

// Binding rewrites b, and writes to nothing that it shares.
func (w Rewriter) Binding(b *doc.Binding) (changed bool) {
	ref := func(role Role, item int, itemID string) Ref {
		return Ref{User: User{role, b.ID, itemID}, BindingID: b.ID, Item: item}
	}
	return slices.Contains([]bool{
		w.visit(ref(Parent, 0, ""), &b.Parent),
		w.visit(ref(Model, 0, ""), &b.Model),
		w.bindingOverrides(b),
		w.visit(Ref{User: User{Role: Focus, ID: b.ID}, BindingID: b.ID, Weak: true}, &b.FocusBindingID),
		len(b.Clips) > 0 && each(&b.Clips, func(i int, c *doc.Clip) bool { return w.visit(ref(ClipSource, i, c.ID), &c.Source) }),
		len(b.Rigs) > 0 && each(&b.Rigs, func(i int, r *doc.Rig) bool {
			target := ref(Target, i, r.ID)
			target.Weak = rigs.Of(r.Kind).Stage == rigs.JointStage
			subjects := len(r.Subjects) > 0 && each(&r.Subjects, func(_ int, id *string) bool { return w.visit(target, id) })
			faced := target
			faced.Weak = true
			faces := w.visit(faced, &r.FaceBindingID)
			return w.visit(target, &r.TargetBindingID) || subjects || faces
		}),
	}, true)
}

// Track returns t rewritten; t itself if nothing changed. Locked tracks follow
// too: that keeps what they do, rather than changing it.
func (w Rewriter) Track(t *doc.Track) *doc.Track {
	bindingID, path := t.BindingID, t.Path
	w.visit(Ref{User: User{Role: Owner, ID: t.ID}, BindingID: t.BindingID}, &bindingID)
	if old, _ := kinds.SplitRigPath(path); old != "" {
		id := old
		w.visit(Ref{User: User{Role: Rig, ID: t.ID}, BindingID: t.BindingID}, &id)
		path = doc.RigPropertyPath(id, path[len(doc.RigPropertyPath(old, "")):])
	}
	t = w.keyOverrides(t)
	keys, changed := w.keys(t)
	if changed || bindingID != t.BindingID || path != t.Path {
		t = t.WithKeys(keys)
		t.BindingID, t.Path = bindingID, path
	}
	return t
}

func (w Rewriter) keys(t *doc.Track) (keys doc.Keys, changed bool) {
	var valueRole Role
	if w.Roles&Cut != 0 && kinds.OfPath(t.Path).Has(kinds.NamesCamera) {
		valueRole = Cut
	} else if w.Roles&Sound != 0 && kinds.Of(t).Has(kinds.NamesFile) {
		valueRole = Sound
	}
	if w.Roles&Spec == 0 && valueRole == 0 {
		return t.Keys, false
	}
	var list []doc.Keyframe
	for i, k := range t.Keys.All() {
		spec, text := k.InterpolationID, k.Value.Text()
		w.visit(Ref{User: User{Spec, t.ID, k.ID}, BindingID: t.BindingID, Item: i}, &spec)
		renamed := w.visit(Ref{User: User{valueRole, t.ID, k.ID}, BindingID: t.BindingID, Item: i}, &text)
		if !renamed && spec == k.InterpolationID {
			continue
		}
		if list == nil {
			list = t.Keys.Slice()
		}
		list[i].InterpolationID = spec
		if renamed && k.Value.Type() == doc.TypeName {
			list[i].Value = doc.NameValue(text)
		} else if renamed {
			list[i].Value = doc.StringValue(text)
		}
	}
	if list == nil {
		return t.Keys, false
	}
	return t.Keys.Replace(list), true
}

// Document returns a new document that shares with d all that did not change.
func (w Rewriter) Document(d *doc.Document) *doc.Document {
	d = d.Clone()
	each(&d.Bindings, func(_ int, b *doc.Binding) bool { return w.Binding(b) })
	if w.Roles&(Override|Owner|Cut|Spec|Rig|Sound) != 0 {
		each(&d.Tracks, func(_ int, t **doc.Track) bool {
			old := *t
			*t = w.Track(old)
			return *t != old
		})
	}
	if w.Roles&Curve != 0 {
		each(&d.Specs, func(_ int, s *doc.Spec) bool { return w.visit(Ref{User: User{Role: Curve, ID: s.ID}}, &s.CurveID) })
	}
	each(&d.Waivers, w.waiver)
	each(&d.Shots, func(i int, s *doc.Shot) bool {
		return w.visit(Ref{User: User{Role: ShotCamera, ID: s.ID}, Item: i}, &s.CameraBindingID)
	})
	w.visit(Ref{User: User{Role: Gameplay}}, &d.GameplayCameraID)
	return d
}

// All yields the references of d in those roles.
func All(d *doc.Document, roles Role) iter.Seq[Ref] {
	return func(yield func(Ref) bool) { reading(roles, yield).Document(d) }
}

// OfBinding yields the references of b in those roles.
func OfBinding(b doc.Binding, roles Role) iter.Seq[Ref] {
	return func(yield func(Ref) bool) { reading(roles, yield).Binding(&b) }
}

func reading(roles Role, yield func(Ref) bool) Rewriter {
	wanted := true
	return Rewriter{roles, func(r Ref) string {
		wanted = wanted && yield(r)
		return r.To
	}}
}
