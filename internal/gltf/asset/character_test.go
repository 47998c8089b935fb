package asset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/gltf/asset"
)

func TestCharactersAreToldFromScenes(t *testing.T) {
	const skin = `"skins":[{"joints":[0]}],`
	const moves = `"animations":[{"channels":[{"target":{"node":0}},{"target":{"node":1}}]}],`
	for members, want := range map[string]bool{
		skin + `"nodes":[{"children":[1,2]},{"mesh":0},{"mesh":0},{"mesh":1,"skin":0}]`:   true,
		skin + `"nodes":[{},{"mesh":0},{"mesh":0},{"mesh":1,"skin":0}]`:                   false,
		skin + `"cameras":[{}],"nodes":[{},{"mesh":1,"skin":0},{"camera":0}]`:             false,
		moves + `"nodes":[{"name":"leg-left","mesh":0},{"name":"RightArm","mesh":0}]`:     true,
		moves + `"nodes":[{"name":"Armchair","mesh":0},{"name":"DoorHandle","mesh":0}]`:   false,
		moves + `"nodes":[{"name":"hour hand","mesh":0},{"name":"minute hand","mesh":0}]`: false,
		`"nodes":[{"mesh":0}]`: false,
	} {
		text := `{"asset":{"version":"2.0"},` + members + `}`
		file, err := asset.Read(strings.NewReader(text), int64(len(text)))
		require.NoError(t, err)
		assert.Equal(t, want, file.IsCharacter(), members)
	}
}
