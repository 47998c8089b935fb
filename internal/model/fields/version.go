package fields

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
)

// The file's versions after the first.
const (
	// SceneVersion brought channels, clips, rigs and shots.
	SceneVersion = 2
	// LatestVersion has every member and kind that the lists below lack, so a new one needs no marking.
	LatestVersion = 3
)

// These lists are frozen: they are what the releases that wrote those versions can read.
var (
	membersOfVersion1 = strings.Fields("aspectRatio lens standIn")
	membersOfVersion2 = map[Part][]string{
		"sequence": strings.Fields("aspectRatio origin export shots"),
		"binding":  strings.Fields("lens standIn model hiddenNodes clips rigs"),
		"track":    strings.Fields("channel before after bOnEdit"),
		"shot":     strings.Fields("name cameraBindingId inFrame outFrame lengthFrames"),
		"clip": strings.Fields(`animation source startFrame endFrame inSeconds outSeconds speed bLoop offsetSeconds
			layer maskNode fadeFrames rootMotion`),
		"rig": strings.Fields(`kind startFrame bKeepPose targetBindingId targetNode offset seed bClosed bFaceForward points
			weight progress yaw pitch distance screenX screenY dampingSeconds centimetres degrees frequency`),
	}
	rigKindsOfVersion2 = []doc.RigKind{"Path", "Orbit", "LookAt", "Shake", "Attach"}
	modelsOfVersion2   = strings.Fields("cueline:figure cueline:rival cueline:sword")
)

// Since returns the version from which a file must give a member of an editor object, or of an item in one, its proper form.
func Since(part Part, member string) int {
	if slices.Contains(membersOfVersion2[part], member) {
		return SceneVersion
	}
	return LatestVersion
}

// Version returns the lowest version of the file that holds d.
func Version(d *doc.Document) int {
	switch {
	case usesFlow(d), slices.ContainsFunc(d.Tracks, overridesKeys):
		return LatestVersion
	case !UsesScenes(d):
		return 1
	case setsNewMember(Sequence, SequenceEditor, d),
		slices.ContainsFunc(Pointers(d.Shots), func(s *doc.Shot) bool { return setsNewMember(Shot, Shot.Fields, s) }),
		slices.ContainsFunc(Pointers(d.Bindings), isNewBinding),
		slices.ContainsFunc(d.Tracks, isNewTrack):
		return LatestVersion
	}
	return SceneVersion
}

func setsNewMember[T any](kind *Kind[T], list []Field[T], item *T) bool {
	for i := range list {
		if f := &list[i]; !f.Equal(item, &kind.Blank) && Since(kind.Part, f.Name) > SceneVersion {
			return true
		}
	}
	return false
}

func isRole(node string) bool {
	_, found := humanoid.Parse(node)
	return found
}

func isNewModel(name string) bool {
	return strings.HasPrefix(name, "cueline:") && !slices.Contains(modelsOfVersion2, name)
}

func isNewBinding(b *doc.Binding) bool {
	return setsNewMember(Binding, BindingEditor, b) || isNewModel(b.Model) || slices.ContainsFunc(b.HiddenNodes, isRole) ||
		slices.ContainsFunc(Pointers(b.Clips), func(c *doc.Clip) bool {
			return setsNewMember(Clip, Clip.Fields, c) || isNewModel(c.Source) || isRole(c.MaskNode)
		}) ||
		slices.ContainsFunc(Pointers(b.Rigs), func(r *doc.Rig) bool {
			return setsNewMember(Rig, Rig.Fields, r) || isRole(r.TargetNode) || r.Kind != "" && !slices.Contains(rigKindsOfVersion2, r.Kind)
		})
}

func isNewTrack(t *doc.Track) bool {
	if kind, joint := kinds.JointOf(t.Path); kind != nil && (kind != kinds.JointRotation || isRole(joint)) {
		return true
	}
	if _, number := kinds.SplitRigPath(t.Path); number != nil {
		if member, _, _ := strings.Cut(number.Member, "."); Since(Rig.Part, member) > SceneVersion {
			return true
		}
	}
	return setsNewMember(Track, TrackEditor, t)
}
