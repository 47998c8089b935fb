package refs

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFileNamesOnDrives(t *testing.T) {
	const sequence = `D:\Game\scenes\duel.json`
	assert.Equal(t, "../art/a.glb", FileName(sequence, `d:\GAME\art\a.glb`))
	assert.Equal(t, "E:/Game/art/a.glb", FileName(sequence, `E:\Game\art\a.glb`))
	assert.Equal(t, "D:/Other/a.glb", FileName(sequence, `D:\Other\a.glb`))
}
