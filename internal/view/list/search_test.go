package list

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheClosestNameComesFirst(t *testing.T) {
	items := []Item{
		{Text: "2H_Melee_Idle"}, {Text: "Idle_B"}, {Text: "Armature|Idle"}, {Text: "idle"}, {Text: "Idle"},
		{Text: "HeadTop", Note: "Knight"}, {Text: "Head", Note: "Knight"}, {Text: "Actor.Knight2"}, {Text: "Actor.Knight"},
	}
	for query, want := range map[string][]int{
		"Idle":        {4, 3, 2, 1, 0},
		" idle ":      {3, 4, 2, 1, 0},
		"idle b":      {1},
		"head knight": {6, 5},
		"knight":      {8, 7, 5, 6},
		"":            {0, 1, 2, 3, 4, 5, 6, 7, 8},
		"run":         nil,
	} {
		assert.Equal(t, want, Search(query, items), query)
	}
}
