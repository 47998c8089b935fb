package words

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/doc/edit"
)

func TestADeviationIsToldByNames(t *testing.T) {
	const hero = "Binding.Actor.Hero"
	d := &doc.Document{}
	d.Bindings = []doc.Binding{{
		ID: hero, Clips: []doc.Clip{{ID: "Clip.7", Animation: "Walk"}}, Rigs: []doc.Rig{{ID: "Rig.3", Kind: doc.RigAttach}},
	}}
	d.Tracks = []*doc.Track{{ID: "Track.9", BindingID: hero, Name: "Smile"}}
	for want, changed := range map[string]edit.Deviation{
		`"Smile" of Hero is 0.5 off its old motion on frame 4.`:                                {TrackID: "Track.9", Amount: 0.5},
		`Hero goes on from where it is on frame 4, without the removed root motion of "Walk".`: {ClipID: "Clip.7"},
		`The rig "Attach" of Hero moves it differently from frame 4 on.`:                       {RigID: "Rig.3"},
	} {
		changed.BindingID, changed.Frame = hero, 4
		assert.Equal(t, want, Deviation(d, changed))
	}
}
