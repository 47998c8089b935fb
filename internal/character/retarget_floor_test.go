package character_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/character/humanoid"
)

func TestAThinBodyLiesOnTheFloorWhereAThickOneDoes(t *testing.T) {
	knight, model := openModel(t, "Knight.glb"), openModel(t, "human-female.glb")
	for _, clip := range []string{"Lie_Down", "Sit_Floor_Down", "Death_A"} {
		played := play(model, model.Retarget(knight.Animation(clip)))
		last := len(played.matrices) - 1
		hips := played.at(last, humanoid.LeftUpperLeg).Add(played.at(last, humanoid.RightUpperLeg)).Mul(0.5)
		assert.InDelta(t, 14, hips[2], 10, "%s: her pelvis is about 25 cm deep", clip)
		for frame := range played.matrices {
			for _, role := range []humanoid.Role{humanoid.LeftFoot, humanoid.LeftToes, humanoid.RightFoot, humanoid.RightToes} {
				assert.Greater(t, played.at(frame, role)[2], -2.0, "%s, frame %d, %s", clip, frame, role)
			}
		}
	}
}

func TestASpinOnSlidingFeetDoesNotSplayTheLegs(t *testing.T) {
	knight, model := openModel(t, "Knight.glb"), openModel(t, "human-female.glb")
	spin := knight.Animation("2H_Melee_Attack_Spin")
	_, degrees := limbErrors(play(knight, spin), play(model, model.Retarget(spin)))
	assert.Less(t, degrees, 25.0)
}
