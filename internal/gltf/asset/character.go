package asset

import (
	"regexp"
	"strings"
)

// generator names Cueline in the files that it writes.
const generator = "Cueline"

// IsCharacter reports whether the file is one character, which Cueline turns to face +X. Any other
// file is a scene, which keeps its axes: a set, a prop, anything with a camera, and Cueline's own exports.
func (r *Root) IsCharacter() bool {
	if len(r.Cameras) > 0 || r.Asset != nil && r.Asset.Generator == generator {
		return false
	}
	onSkeleton := r.below(r.skeleton())
	var body, scenery int
	for i := range r.Nodes {
		switch node := &r.Nodes[i]; {
		case node.Mesh == nil:
		case node.Skin != nil || onSkeleton[Whole(i)]:
			body++
		default:
			scenery++
		}
	}
	return len(onSkeleton) > 0 && body >= scenery // a set may have a skinned banner
}

var (
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
	bodyPart  = regexp.MustCompile(`(?:^|[^a-z])(head|hips|pelvis|spine|torso|arm|leg|hand|foot)(?:[^a-z]|$)`)
)

// skeleton lists the joints of the skins. With no skin, it lists the animated nodes if their names are a body's.
func (r *Root) skeleton() (joints []Whole) {
	for _, skin := range r.Skins {
		joints = append(joints, skin.Joints...)
	}
	if joints != nil {
		return joints
	}
	parts, seen := map[string]bool{}, map[Whole]bool{}
	for _, animation := range r.Animations {
		for _, channel := range animation.Channels {
			node := channel.Target.Node
			if node == nil || *node >= Whole(len(r.Nodes)) || seen[*node] {
				continue
			}
			seen[*node] = true
			joints = append(joints, *node)
			words := strings.ToLower(wordStart.ReplaceAllString(r.Nodes[*node].Name, "$1 $2"))
			if match := bodyPart.FindStringSubmatch(words); match != nil {
				parts[match[1]] = true
			}
		}
	}
	if len(parts) < 2 { // a clock has hands, and a crane an arm
		return nil
	}
	return joints
}

// below returns those nodes and all their descendants.
func (r *Root) below(pending []Whole) map[Whole]bool {
	found := map[Whole]bool{}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if node < Whole(len(r.Nodes)) && !found[node] {
			found[node] = true
			pending = append(pending, r.Nodes[node].Children...)
		}
	}
	return found
}
