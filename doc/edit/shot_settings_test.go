package edit_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
)

// craneShots has some shots of ten frames through Crane, the first with a name of its own, and their positions.
func craneShots(count int) (d *doc.Document, positions []int) {
	d = &doc.Document{}
	d.Duration = 100
	for _, id := range []string{"Crane", "Side"} {
		d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingCamera, id))
	}
	for i := range count {
		d.Shots = append(d.Shots, doc.Shot{ID: strconv.Itoa(i), Name: "Crane " + strconv.Itoa(i), CameraBindingID: "Crane", OutFrame: 10})
		positions = append(positions, i)
	}
	d.Shots[0].Name = "Arrival"
	return d, positions
}

func TestSeveralShotsTakeOneSetting(t *testing.T) {
	d, _ := craneShots(4)
	some := []int{0, 1, 3}
	got, err := edit.SetShotsCamera(d, some, "Side")
	require.NoError(t, err)
	got, err = edit.SetShotsSpeed(got, some, 0.5)
	require.NoError(t, err)
	got, err = edit.SetBlends(got, []int{1, 2}, 15)
	require.NoError(t, err)
	for i, want := range []struct {
		name, camera  string
		length, blend int
	}{{"Arrival", "Side", 20, 0}, {"Side", "Side", 20, 15}, {"Crane 2", "Crane", 10, 10}, {"Side 2", "Side", 20, 0}} {
		s := got.Shots[i]
		assert.Equal(t, want.name, s.Name)
		assert.Equal(t, want.camera, s.CameraBindingID)
		assert.Equal(t, [2]int{want.length, want.blend}, [2]int{s.Length(), s.BlendFrames})
	}
	assert.Equal(t, "Crane", d.Shots[0].CameraBindingID, "the document before stays as it was")

	_, err = edit.SetBlends(d, some, -1)
	require.EqualError(t, err, "Arrival: a blend cannot last less than 0 frames")
	_, err = edit.SetShotsCamera(d, some, "Hero")
	assert.EqualError(t, err, `"Hero" is no camera`)
}

func TestSettingManyShotsCopiesTheEditOnce(t *testing.T) {
	allocations := func(count int) float64 {
		d, all := craneShots(count)
		return testing.AllocsPerRun(1, func() {
			_, err := edit.SetBlends(d, all, 5)
			require.NoError(t, err)
		})
	}
	assert.Less(t, allocations(2000), 100.0, "far fewer than one for each shot")
}
