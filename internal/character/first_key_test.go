package character

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFirstKeyPassesOverChannelsWithOneKey(t *testing.T) {
	held, moving := Channel{Times: []float32{0}}, Channel{Times: []float32{0.25, 1}}
	assert.InDelta(t, 0.25, (&Animation{Length: 1, Channels: []Channel{held, moving}}).FirstKey(), 0)
	assert.Zero(t, (&Animation{Length: 1, Channels: []Channel{{Times: []float32{1}}}}).FirstKey(), "a pose")
}
