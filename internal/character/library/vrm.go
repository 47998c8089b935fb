package library

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cueline/internal/character/humanoid"
)

// Extensions are those of the files that hold models. VRM's are GLB files by another name.
var Extensions = []string{".glb", ".gltf", ".vrm", ".vrma"}

type vrmBone struct {
	Bone string `json:"bone"`
	Node *int   `json:"node"`
}

type vrmHumanoid[Bones any] struct {
	Humanoid struct {
		Bones Bones `json:"humanBones"`
	} `json:"humanoid"`
}

// vrmBones returns the bones that a file's extensions list, by their names in VRM 1.0.
func vrmBones(extensions jsontext.Value) (map[string]vrmBone, error) {
	var file struct {
		Old       vrmHumanoid[[]vrmBone]          `json:"VRM"`
		Model     vrmHumanoid[map[string]vrmBone] `json:"VRMC_vrm"`
		Animation vrmHumanoid[map[string]vrmBone] `json:"VRMC_vrm_animation"`
	}
	if err := json.Unmarshal(extensions, &file, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, err
	}
	for _, bones := range [...]map[string]vrmBone{file.Model.Humanoid.Bones, file.Animation.Humanoid.Bones} {
		if len(bones) > 0 {
			return bones, nil
		}
	}
	thumbs, bones := strings.NewReplacer("ThumbProximal", "ThumbMetacarpal", "ThumbIntermediate", "ThumbProximal"), map[string]vrmBone{}
	for _, bone := range file.Old.Humanoid.Bones {
		bones[thumbs.Replace(bone.Bone)] = bone
	}
	return bones, nil
}

// declaredRoles returns the roles that a VRM file gives its nodes.
func (r *reader) declaredRoles() map[humanoid.Role]int {
	if r.Extensions.Kind() != '{' {
		return nil
	}
	bones, err := vrmBones(r.Extensions)
	if err != nil {
		r.note("Its VRM bone map cannot be read, so roles are found from the skeleton.")
	}
	roles := map[humanoid.Role]int{}
	for role := range humanoid.RoleCount {
		switch node := bones[role.String()].Node; {
		case node == nil || *node < 0: // VRM 0 may list an absent bone so
		case *node >= len(r.indexOf):
			r.note("Its VRM bone %s is node %d, which does not exist.", role, *node)
		default:
			roles[role] = r.indexOf[*node]
		}
	}
	return roles
}
