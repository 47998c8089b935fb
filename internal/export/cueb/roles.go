package cueb

import (
	"cmp"
	"slices"
	"strings"

	"cueline/doc"
)

// owner is what a role describes.
type owner int

const (
	ofClip owner = iota
	ofJoint
	ofMorph
	ofBinding
	ofScene
)

// role is a typed result that a track can feed. The writer finds it, so that a player need not take paths apart.
type role struct {
	owner owner
	// A * in the path stands for the name of a clip, a joint or a morph target.
	path string
	// TypeName stands for a String too.
	values doc.ValueType
}

// roles are numbered in the file by their place here. 0 is no role.
var roles = [...]role{
	{},
	{ofScene, doc.PathFade, doc.TypeFloat},
	{ofScene, doc.PathCameraCut, doc.TypeName},
	{ofScene, doc.PathCameraWeight, doc.TypeFloat},
	{ofBinding, doc.PathLocation, doc.TypeVector},
	{ofBinding, doc.PathRotation, doc.TypeRotator},
	{ofBinding, doc.PathScale, doc.TypeVector},
	{ofBinding, doc.PathVisibility, doc.TypeBool},
	{ofBinding, doc.PathFieldOfView, doc.TypeFloat},
	{ofBinding, doc.PathFocusDistance, doc.TypeFloat},
	{ofBinding, doc.PathAperture, doc.TypeFloat},
	{ofBinding, doc.PathLightColor, doc.TypeVector},
	{ofBinding, doc.PathLightIntensity, doc.TypeFloat},
	{ofBinding, doc.PathSubtitle, doc.TypeName},
	{ofBinding, doc.PathVolume, doc.TypeFloat},
	{ofBinding, doc.PathSoundOffset, doc.TypeFloat},
	{ofJoint, "Joint.*.Rotation", doc.TypeRotator},
	{ofJoint, "Joint.*.Location", doc.TypeVector},
	{ofJoint, "Joint.*.Scale", doc.TypeVector},
	{ofMorph, "Morph.*", doc.TypeFloat},
	{ofClip, animationPath, doc.TypeName},
	{ofClip, "Clip.*.Time", doc.TypeFloat},
	{ofClip, "Clip.*.Weight", doc.TypeFloat},
	{ofClip, "Clip.*.Loop", doc.TypeBool},
	{ofClip, "Clip.*.Source", doc.TypeName},
	{ofClip, "Clip.*.In", doc.TypeFloat},
	{ofClip, "Clip.*.Out", doc.TypeFloat},
	{ofClip, layerPath, doc.TypeFloat},
	{ofClip, "Clip.*.Mask", doc.TypeName},
	{ofClip, "Clip.*.InPlace", doc.TypeBool},
}

const (
	animationPath = "Clip.*.Animation"
	layerPath     = "Clip.*.Layer"
)

func (r role) named() bool { return r.owner < ofBinding }

// match reports whether a track has the role's path and type, and returns the name in its path.
func (r role) match(t *doc.Track) (name string, ok bool) {
	if values := t.ValueType(); values != r.values && (values != doc.TypeString || r.values != doc.TypeName) {
		return "", false
	}
	if !r.named() {
		return "", t.Path == r.path
	}
	prefix, suffix, _ := strings.Cut(r.path, "*")
	name, hasPrefix := strings.CutPrefix(t.Path, prefix)
	name, hasSuffix := strings.CutSuffix(name, suffix)
	return name, hasPrefix && hasSuffix && name != ""
}

// target is the binding, the part of its model or the scene that a track drives.
type target struct {
	owner         owner
	binding, name string
}

// assignment gives each property of each target to the first unmuted track that can drive it.
type assignment struct {
	// roles and targets are by track.
	roles   []int
	targets []target
	// parts lists the names of a binding's clips, joints or morph targets, and index gives each one's place in its list.
	parts map[target][]string
	index map[target]int
}

func assignRoles(all []*doc.Track) assignment {
	a := assignment{make([]int, len(all)), make([]target, len(all)), map[target][]string{}, map[target]int{}}
	type property struct {
		target
		role int
	}
	taken, layers := map[property]bool{}, map[target]float64{}
	for i, t := range all {
		number, to := roleOf(t)
		if number == 0 || taken[property{to, number}] {
			continue
		}
		taken[property{to, number}] = true
		a.roles[i], a.targets[i] = number, to
		switch r := roles[number]; {
		case r.path == layerPath:
			layers[to] = t.Keys.At(0).Value.Float()
		case r.named() && (r.owner != ofClip || r.path == animationPath): // with no animation there is no clip
			a.addPart(to)
		}
	}
	a.sortByLayer(layers)
	for i, to := range a.targets {
		if _, listed := a.index[to]; to.owner == ofClip && !listed {
			a.roles[i] = 0
		}
	}
	return a
}

func roleOf(t *doc.Track) (number int, to target) {
	if t.Muted || t.Type == doc.TrackEvent || t.Type == doc.TrackAudio {
		return 0, to
	}
	for number, r := range roles {
		if name, ok := r.match(t); ok && r.owner == ofScene {
			return number, target{owner: ofScene}
		} else if ok {
			return number, target{r.owner, t.BindingID, name}
		}
	}
	return 0, to
}

func (a assignment) addPart(to target) {
	if _, listed := a.index[to]; !listed {
		list := target{owner: to.owner, binding: to.binding}
		a.index[to] = len(a.parts[list])
		a.parts[list] = append(a.parts[list], to.name)
	}
}

// sortByLayer puts clips in the order that a game applies them.
func (a assignment) sortByLayer(layers map[target]float64) {
	for list, names := range a.parts {
		part := func(name string) target { return target{list.owner, list.binding, name} }
		slices.SortStableFunc(names, func(x, y string) int { return cmp.Compare(layers[part(x)], layers[part(y)]) })
		for i, name := range names {
			a.index[part(name)] = i
		}
	}
}
