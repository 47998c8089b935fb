package lipsync

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/speech"
)

// shows lists the properties that a viseme moves.
func (m mouth) shows(v speech.Viseme) string {
	var paths []string
	for _, c := range m.controls {
		if c.gains[v] > 0 {
			paths = append(paths, strings.TrimPrefix(c.track.Path, "Morph."))
		}
	}
	return strings.Join(paths, " ")
}

func TestTheCommonSetsOfMorphTargetsAreRecognised(t *testing.T) {
	for targets, want := range map[string][3]string{ // what shows A, U and SS
		"blink aa ih ou ee oh": {"aa", "ou", "ih"},
		"A I U E O":            {"A", "U", "I"},
		"あ い う え お":            {"あ", "う", "い"},
		"jawOpen viseme_sil viseme_aa viseme_U viseme_SS": {"viseme_aa", "viseme_U", "viseme_SS"},
		"vrc.v_aa vrc.v_oh vrc.v_e":                       {"vrc.v_aa", "vrc.v_oh", "vrc.v_e"},
		"Face.M_F00_000_Fcl_MTH_A Face.M_F00_000_Fcl_MTH_I Fcl_MTH_U": {"Face.M_F00_000_Fcl_MTH_A",
			"Fcl_MTH_U", "Face.M_F00_000_Fcl_MTH_I"},
		"shapes.JawOpen mouthFunnel mouthStretch_L mouthStretch_R mouthSmile": {"shapes.JawOpen",
			"shapes.JawOpen mouthFunnel", "shapes.JawOpen mouthStretch_L mouthStretch_R"},
		"mouthSmile Mouth_Open": {"Mouth_Open", "Mouth_Open", "Mouth_Open"},
		"A B C D E":             {},
		"Angry Surprised Sad":   {},
	} {
		names := strings.Fields(targets)
		m, found := mouthOf(character.New([]character.Node{{Parent: character.None, MorphNames: names, Weights: make([]float64, len(names))}}))
		assert.Equal(t, want[0] != "", found, targets)
		assert.Equal(t, want, [3]string{m.shows(speech.A), m.shows(speech.U), m.shows(speech.SS)}, targets)
	}
}

func TestMakeHumansFaceHasEveryViseme(t *testing.T) {
	model, err := pose.Files("")(testkit.Shared(t, "models", "makehuman-face.glb"))
	require.NoError(t, err)
	m, _ := mouthOf(model)
	for v, want := range strings.Fields("aa E I O U PP FF SS") {
		assert.Equal(t, "viseme_"+want, m.shows(speech.Viseme(v)))
	}
}

func TestAJawDropsTheChinWhateverItsAxesAndTheModelsFacing(t *testing.T) {
	for _, chin := range []mgl64.Vec3{{10, 0, 0}, {-10, 0, 0}, {0, 10, 0}} {
		for _, mirror := range []float64{1, -1} {
			rest := character.Identity()
			rest.Rotation = mgl64.QuatRotate(2, mgl64.Vec3{1, 2, 3}.Normalize())
			rest.Scale[1] = mirror
			local := rest.Rotation.Inverse().Rotate(chin)
			local[1] *= mirror
			mesh := &character.Mesh{}
			mesh.Add(&character.Part{Positions: []mgl32.Vec3{{float32(local[0]), float32(local[1]), float32(local[2])}}})
			model := character.New([]character.Node{
				{Name: "Head", Parent: character.None, Rest: character.Identity()},
				{Name: "UpperJaw", Rest: character.Identity(), Mesh: mesh},
				{Name: "CC_Base_JawRoot", Rest: rest, Mesh: mesh},
			})
			job := voiceJob(t)
			job.Models = func(string) (*pose.Model, error) { return model, nil }
			scene := pose.Compile(engine.Compile(synced(t, job, speaking(t, voiced))), job.Models)
			chinAt := func(frame float64) mgl64.Vec3 {
				_, matrices := scene.Poser().Nodes(0, scene.Frame(frame))
				return mgl64.TransformCoordinate(local, matrices[2])
			}
			sin, cos := math.Sincos(mgl64.DegToRad(14))
			assert.InDelta(t, 0, chinAt(110).Sub(chin.Mul(cos).Add(mgl64.Vec3{0, 0, -10 * sin})).Len(), 0.3, "%v %v", chin, mirror)
			assert.InDelta(t, 0, chinAt(120).Sub(chin).Len(), 1e-6)
		}
	}
}
