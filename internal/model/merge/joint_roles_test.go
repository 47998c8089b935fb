package merge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/model/merge"
)

func TestCorrectionsToDifferentRolesMerge(t *testing.T) {
	head, jaw := doc.JointRole{Role: "head", Node: "Skull"}, doc.JointRole{Role: "jaw"}
	with := func(joint doc.JointRole) *doc.Document {
		return mt.Apply(mt.Shot(), func(d *doc.Document) { d.Bindings[0].Joints = []doc.JointRole{joint} })
	}
	merged, err := merge.Documents(t.Context(), mt.Shot(), with(jaw), with(head))
	require.NoError(t, err)
	assert.Empty(t, merged.Conflicts)
	assert.Equal(t, []doc.JointRole{head, jaw}, merged.Document.Bindings[0].Joints)

	merged, err = merge.Documents(t.Context(), mt.Shot(), with(doc.JointRole{Role: "head", Node: "Face"}), with(head))
	require.NoError(t, err)
	assert.Len(t, merged.Conflicts, 1)
}
