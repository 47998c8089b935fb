package humanoid_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
)

func open(t *testing.T, name string) *character.Model {
	t.Helper()
	if !strings.HasPrefix(name, "cueline:") {
		name = testkit.Shared(t, name)
	}
	model, err := library.Open(name)
	require.NoError(t, err)
	return model
}

const listed = "hips spine chest upperChest neck head leftShoulder leftUpperArm leftLowerArm leftHand " +
	"rightUpperLeg rightLowerLeg rightFoot rightToes leftThumbMetacarpal leftIndexProximal rightLittleDistal"

// publicModels gives the nodes of the listed roles, as read from each file. A dash is none.
var publicModels = map[string]string{
	"cueline:figure":    "hips spine chest - neck head - upperarm.l lowerarm.l hand.l upperleg.r lowerleg.r foot.r toes.r - - -",
	"models/Knight.glb": "hips spine chest - - head - upperarm.l lowerarm.l hand.l upperleg.r lowerleg.r foot.r toes.r - - -",
	"models/human-female.glb": "pelvis spine_01 spine_02 spine_03 neck_01 head clavicle_l upperarm_l lowerarm_l hand_l " +
		"thigh_r calf_r foot_r ball_r thumb_01_l index_01_l pinky_03_r",
	"models/human-kenney.glb": "Hips Spine Chest UpperChest Neck Head LeftShoulder LeftArm LeftForeArm LeftHand " +
		"RightUpLeg RightLeg RightFoot RightToes LeftHandThumb1 LeftHandIndex1 -",
	"models/makehuman-face.glb": "Hips Spine Spine1 Spine2 Neck Head LeftShoulder LeftArm LeftForeArm LeftHand " +
		"RightUpLeg RightLeg RightFoot RightToeBase LeftHandThumb1 LeftHandIndex1 RightHandPinky3",
	"models/AnimationLibrary_Godot_Standard.gltf": "hips spine.001 spine.002 spine.003 neck head shoulder.L upper_arm.L forearm.L hand.L " +
		"thigh.R shin.R foot.R toe.R thumb.01.L f_index.01.L f_pinky.03.R",
	"models/robot.glb": "Body Abdomen Torso - Neck Head Shoulder.L UpperArm.L LowerArm.L Palm2.L " +
		"UpperLeg.R LowerLeg.R Foot.R - Thumb.L Index.L -",
	"gltf/files/RiggedFigure.glb": "torso_joint_1 torso_joint_2 torso_joint_3 - neck_joint_1 neck_joint_2 - arm_joint_L_1 arm_joint_L_2 " +
		"arm_joint_L_3 leg_joint_R_1 leg_joint_R_2 leg_joint_R_3 leg_joint_R_5 - - -",
}

func namesOf(s *humanoid.Skeleton, roles string, name func(node int) string) string {
	var names []string
	for roleName := range strings.FieldsSeq(roles) {
		role, _ := humanoid.Named(roleName)
		if node := s.Node(role); node == humanoid.None {
			names = append(names, "-")
		} else {
			names = append(names, strings.NewReplacer("mixamorig:", "", "DEF-", "").Replace(name(node)))
		}
	}
	return strings.Join(names, " ")
}

func TestRolesOfPublicModels(t *testing.T) {
	for file, want := range publicModels {
		t.Run(file, func(t *testing.T) {
			model := open(t, file)
			name := func(node int) string { return model.Nodes[node].Name }
			skeleton, err := model.Humanoid()
			require.NoError(t, err)
			assert.Equal(t, want, namesOf(skeleton, listed, name))
			if strings.Contains(file, "robot") {
				return // only their names tie its feet to its legs
			}
			nodes := slices.Clone(model.Nodes)
			for i := range nodes {
				nodes[i].Name = fmt.Sprintf("Bone.%03d", i)
			}
			skeleton, err = character.New(nodes).Humanoid()
			require.NoError(t, err)
			if strings.Contains(file, "Knight") {
				want = strings.Replace(want, "hand.l", "wrist.l", 1)
			}
			assert.Equal(t, want, namesOf(skeleton, listed, name), "by shape alone")
		})
	}
}

func TestWhatIsNoHumanoidSaysWhy(t *testing.T) {
	for file, why := range map[string]string{
		"cueline:sword": "is not a humanoid: no skeleton with two arms and two legs was found in it",
		"gltf/files/Fox.glb": "is not a humanoid: no joint was found for " +
			"@leftUpperLeg, @leftLowerLeg, @leftFoot, @rightUpperLeg, @rightLowerLeg, @rightFoot",
	} {
		t.Run(file, func(t *testing.T) {
			model := open(t, file)
			_, err := model.Humanoid()
			require.EqualError(t, err, why)
			_, found := model.Node("@head")
			assert.False(t, found)
		})
	}
}

// figure returns a T-pose whose joints have the names: hips, spine, chest, neck and head, then a left shoulder, arm and leg.
func figure(names, left, right string, place mgl64.Mat4) (joints []humanoid.Joint) {
	list := strings.Split(names, ",")
	add := func(name string, parent int, x, y, z float64) int {
		joints = append(joints, humanoid.Joint{Name: name, Parent: parent, Rest: place.Mul4(mgl64.Translate3D(x, y, z))})
		return len(joints) - 1
	}
	chains := func(names []string, from int, points ...mgl64.Vec3) {
		for side, word := range map[float64]string{-1: left, 1: right} {
			parent := from
			for i, p := range points {
				parent = add(strings.Replace(names[i], "*", word, 1), parent, p[0], side*p[1], p[2])
			}
		}
	}
	hips := add(list[0], humanoid.None, 0, 0, 95)
	chains(list[9:], hips, mgl64.Vec3{0, 9, 90}, mgl64.Vec3{1, 9, 50}, mgl64.Vec3{0, 9, 8}, mgl64.Vec3{13, 9, 1})
	chest := add(list[2], add(list[1], hips, 0, 0, 108), 0, 0, 128)
	chains(list[5:], chest, mgl64.Vec3{0, 4, 144}, mgl64.Vec3{0, 18, 144}, mgl64.Vec3{0, 46, 144}, mgl64.Vec3{0, 72, 144})
	add(list[4], add(list[3], chest, 0, 0, 148), 0, 0, 158)
	return joints
}

func TestNamingSchemesInAnyFacing(t *testing.T) {
	const roles = "hips spine chest neck head leftShoulder leftUpperArm leftLowerArm leftHand leftUpperLeg leftLowerLeg leftFoot leftToes"
	for _, scheme := range [][3]string{
		{"J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_*_Shoulder,J_Bip_*_UpperArm,J_Bip_*_LowerArm," +
			"J_Bip_*_Hand,J_Bip_*_UpperLeg,J_Bip_*_LowerLeg,J_Bip_*_Foot,J_Bip_*_ToeBase", "L", "R"},
		{"Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 * Clavicle,Bip01 * UpperArm,Bip01 * Forearm," +
			"Bip01 * Hand,Bip01 * Thigh,Bip01 * Calf,Bip01 * Foot,Bip01 * Toe0", "L", "R"},
		{"pelvis,spine1,spine2,neck,head,*_collar,*_shoulder,*_elbow,*_wrist,*_hip,*_knee,*_ankle,*_foot", "left", "right"},
		{"hip,abdomen,chest,neck,head,*Collar,*Shldr,*ForeArm,*Hand,*Thigh,*Shin,*Foot,*Toe", "l", "r"},
		{"下半身,上半身,上半身2,首,頭,*肩,*腕,*ひじ,*手首,*足,*ひざ,*足首,*つま先", "左", "右"},
	} {
		for quarters := range 4 {
			turn := mgl64.HomogRotate3DZ(mgl64.DegToRad(90 * float64(quarters)))
			joints := figure(scheme[0], scheme[1], scheme[2], turn)
			skeleton, err := humanoid.Find(joints, nil)
			require.NoError(t, err, scheme[0])
			want := strings.NewReplacer("*", scheme[1], ",", " ").Replace(scheme[0])
			assert.Equal(t, want, namesOf(skeleton, roles, func(node int) string { return joints[node].Name }))
			assert.InDelta(t, 1, skeleton.Forward().Dot(turn.Col(0).Vec3()), 1e-9)
			assert.InDelta(t, 82, skeleton.LegLength, 0.1)
		}
	}
}

// rehung returns the joints in depth-first order, once some have other parents.
func rehung(joints []humanoid.Joint, parents map[string]string) (out []humanoid.Joint) {
	var add func(name string, parent int)
	add = func(name string, parent int) {
		for _, j := range joints {
			above, moved := parents[j.Name]
			if !moved && j.Parent != humanoid.None {
				above = joints[j.Parent].Name
			}
			if above == name {
				j.Parent = parent
				out = append(out, j)
				add(j.Name, len(out)-1)
			}
		}
	}
	add("", humanoid.None)
	return out
}

func TestLimbsThatHangFromElsewhere(t *testing.T) {
	const roles = "hips spine chest neck head leftShoulder leftUpperArm leftUpperLeg"
	for _, c := range []struct {
		names, want string
		parents     map[string]string
	}{
		{
			"Pelvis,Spine,Spine1,Neck,Head,*Clavicle,*UpperArm,*Forearm,*Hand,*Thigh,*Calf,*Foot,*Toe0",
			"Pelvis Spine Spine1 Neck Head LClavicle LUpperArm LThigh",
			map[string]string{"Pelvis": "root", "LThigh": "Spine", "RThigh": "Spine", "LClavicle": "Neck", "RClavicle": "Neck"},
		},
		{
			"spine,spine.001,spine.002,spine.004,spine.006,shoulder.*,upper_arm.*,forearm.*,hand.*,thigh.*,shin.*,foot.*,toe.*",
			"spine spine.001 spine.002 spine.004 spine.006 shoulder.L upper_arm.L thigh.L",
			map[string]string{
				"spine": "root", "thigh.L": "root", "thigh.R": "root",
				"shoulder.L": "root", "shoulder.R": "root", "upper_arm.L": "root", "upper_arm.R": "root",
			},
		},
	} {
		root := humanoid.Joint{Name: "root", Parent: humanoid.None, Rest: mgl64.Ident4()}
		joints := rehung(append(figure(c.names, "L", "R", mgl64.Ident4()), root), c.parents)
		skeleton, err := humanoid.Find(joints, nil)
		require.NoError(t, err)
		assert.Equal(t, c.want, namesOf(skeleton, roles, func(node int) string { return joints[node].Name }))
	}
}

func TestAQuadrupedIsNoHumanoid(t *testing.T) {
	joints := figure("hips,a,b,neck,head,c,*Arm,*ForeArm,*Hand,*Thigh,*Shin,*Foot,*Toe", "Left", "Right", mgl64.Ident4())
	for i := range joints {
		if rest := &joints[i].Rest; rest[14] > 95 {
			rest[12], rest[14] = rest[14]-95, 95
		}
	}
	_, err := humanoid.Find(joints, nil)
	require.EqualError(t, err, "is not a humanoid: its trunk is not upright over its legs")
}

func TestACorrectionTakesANodeFromItsRole(t *testing.T) {
	model := open(t, "cueline:figure")
	corrected := model.WithRoles([]doc.JointRole{{Role: "leftToes"}, {Role: "upperChest", Node: "neck"}})
	assert.Same(t, corrected, model.WithRoles([]doc.JointRole{{Role: "leftToes"}, {Role: "upperChest", Node: "neck"}}))
	name := func(node int) string { return model.Nodes[node].Name }
	assert.Equal(t, "neck - head - toes.r", namesOf(corrected.Roles(), "upperChest neck head leftToes rightToes", name))
	assert.Equal(t, "- neck head toes.l toes.r", namesOf(model.Roles(), "upperChest neck head leftToes rightToes", name))
}

func TestTheKnightsGripsAreHisHandSlots(t *testing.T) {
	model := open(t, "models/Knight.glb")
	for ref, slot := range map[string]string{"@leftGrip": "handslot.l", "@rightGrip": "handslot.r"} {
		socket, found := model.Socket(ref)
		require.True(t, found)
		assert.Equal(t, slot, model.Nodes[socket.Node].Name)
		identity := mgl64.Ident4()
		assert.InDeltaSlice(t, identity[:], socket.Offset[:], 1e-4)
	}
}

func TestAnyTreeGivesRolesOrAReason(t *testing.T) {
	names := strings.Fields("Bone hips head neck LeftArm LeftForeArm LeftHand RightArm RightForeArm RightHand thumb.L index.L handslot.L")
	testkit.Property(t, func(t *rapid.T) {
		joints := figure("a,b,c,d,e,f,g,h,i,j,k,l,m", "", "", mgl64.Ident4())
		for range rapid.IntRange(0, 8).Draw(t, "changes") {
			joint := &joints[rapid.IntRange(0, len(joints)-1).Draw(t, "joint")]
			joint.Name = rapid.SampledFrom(names).Draw(t, "name")
			joint.Rest = rapid.SampledFrom([]mgl64.Mat4{joint.Rest, joint.Rest, {}, mgl64.Ident4(), joints[2].Rest}).Draw(t, "rest")
		}
		roles := rapid.Map(rapid.IntRange(0, int(humanoid.RoleCount)-1), func(i int) humanoid.Role { return humanoid.Role(i) })
		skeleton, err := humanoid.Find(joints, rapid.MapOfN(roles, rapid.IntRange(-1, len(joints)-1), 0, 3).Draw(t, "corrections"))
		if err != nil {
			require.ErrorIs(t, err, humanoid.ErrNotHumanoid)
		}
		for r := range humanoid.RoleCount {
			require.InDelta(t, 1, skeleton.FromTPose(r).Len(), 1e-6, r)
		}
	})
}
