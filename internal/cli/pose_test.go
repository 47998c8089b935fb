package cli

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
)

type printedPose struct {
	BindingID, Node string
	Frame           float64
	Location        doc.Vector
	Rotation        doc.Rotator
	BFilming        bool
}

func TestTheScenesGiveTheirPoses(t *testing.T) {
	var scenes map[string][]struct {
		BindingID, Node       string
		Frame                 float64
		Location, Forward, Up mgl64.Vec3
	}
	require.NoError(t, json.Unmarshal(testkit.ReadFile(t, testkit.Scenes(t, "poses")), &scenes))
	require.NotEmpty(t, scenes)
	for name, poses := range scenes {
		t.Run(name, func(t *testing.T) {
			for _, want := range poses {
				args := []string{"pose", testkit.Scenes(t, name), "--frames", fmt.Sprint(want.Frame), "--binding", want.BindingID}
				if want.Node != "" {
					args = append(args, "--node", want.Node)
				}
				out := run(t, "", args...)
				require.Equal(t, outcome{0, out.stdout, ""}, out)
				got := decodeLines[printedPose](t, out.stdout)[0]
				axes := euler.Axes(got.Rotation)
				assert.Less(t, want.Location.Sub(mgl64.Vec3{got.Location.X, got.Location.Y, got.Location.Z}).Len(), 0.05, args)
				assert.Less(t, max(axes.Col(0).Sub(want.Forward).Len(), axes.Col(2).Sub(want.Up).Len()), mgl64.DegToRad(0.05), args)
			}
		})
	}
}

func TestPoseMarksTheLiveCamera(t *testing.T) {
	var filming []string
	for _, line := range decodeLines[printedPose](t, run(t, "", "pose", walkShotFile, "--frames", "179.5,180").stdout) {
		if line.BFilming {
			filming = append(filming, fmt.Sprint(line.BindingID, " ", line.Frame))
		}
	}
	assert.Equal(t, []string{"Binding.Camera.Wide 179.5", "Binding.Camera.Close 180"}, filming)
}

func TestPoseNamesWhatIsNotThere(t *testing.T) {
	for _, flag := range []string{"--binding", "--node"} {
		got := run(t, "", "pose", walkShotFile, flag, "Nobody")
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, `"Nobody"`)
	}
}

func TestPoseCountsTheFramesOfTheEdit(t *testing.T) {
	// The second shot shows scene frames 75 to 100 over edit frames 75 to 125.
	file := testkit.Path("testdata", "versions", "2.json")
	inEdit := decodeLines[printedPose](t, run(t, "", "pose", file, "--edit", "--binding", "Crane").stdout)
	inScene := decodeLines[printedPose](t, run(t, "", "pose", file, "--frames", "87.5", "--binding", "Crane").stdout)
	require.Len(t, inEdit, 126)
	inScene[0].Frame = 100
	assert.Equal(t, inScene[0], inEdit[100])
}

func TestPosePrintsEachBindingsFramesTogether(t *testing.T) {
	var order []string
	out := run(t, "", "pose", testkit.Path("testdata", "versions", "2.json"), "--frames", "9,3")
	for _, line := range decodeLines[printedPose](t, out.stdout) {
		order = append(order, fmt.Sprint(line.BindingID, line.Frame))
	}
	assert.Equal(t, []string{"Hero9", "Hero3", "Crane9", "Crane3", "Sword9", "Sword3", "Global9", "Global3"}, order)
}
