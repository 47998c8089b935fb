package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
)

func TestAnActorWalksInAndItsAimIsBaked(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	for _, name := range []string{"Host", "Guest"} {
		r.do("binding.add-entity")
		r.enter(r.field(), name)
	}
	r.until(func() bool { return r.context.Scene().Model(1) != nil && r.context.Scene().Model(2) != nil })
	r.do("binding.walk-in")
	r.answer("Guest Walks In", "Walk In")
	guest := r.document().Bindings[2]
	assert.Equal(t, doc.RigPath, guest.Rigs[0].Kind)
	assert.ElementsMatch(t, []string{"Walk", "Idle"}, []string{guest.Clips[0].Animation, guest.Clips[1].Animation})

	r.do("rig.add-aim")
	r.answer("Aim: the target of Guest", "Add")
	r.do("rig.bake")
	r.until(func() bool { return len(r.document().Bindings[2].Rigs) == 1 })
	assert.Equal(t, doc.RigPath, r.document().Bindings[2].Rigs[0].Kind)
}
