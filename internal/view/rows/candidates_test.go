package rows

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/editor/session"
)

func TestEverySelectedRowIsACandidate(t *testing.T) {
	d := session.Untitled()
	for n := range 4 {
		b := doc.NewBinding(fmt.Sprint("B", n), doc.BindingEntity, "E")
		if n == 2 {
			b.Parent = "B1"
		}
		d.Bindings = append(d.Bindings, b)
		for _, path := range []string{doc.PathLocation, doc.PathScale} {
			key := doc.NewKeyframe(0, doc.VectorValue(1, 1, 1), "")
			d.Tracks = append(d.Tracks, doc.NewTrack(b.ID+path, "", doc.TrackTransform, b.ID, path, key))
		}
	}
	s := session.New(d)
	r, random := New(s), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		switch row := random.IntN(len(r.All())); random.IntN(5) {
		case 0:
			s.SelectBinding(random.IntN(len(d.Bindings)))
		case 1:
			s.SelectTrack(random.IntN(len(d.Tracks)), random.IntN(2) == 0)
		case 2:
			r.Toggle(r.All()[row], false)
		default:
			r.Select(row, SelectMode(random.IntN(3)))
		}
		for _, row := range r.All() {
			if r.IsSelected(row) {
				require.Contains(t, r.candidates(), row)
			}
		}
	}
}
