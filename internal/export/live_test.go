package export_test

import (
	"bytes"
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/pose"
)

func TestAnExportThatFollowsEditsIsTheSameAsAFreshOne(t *testing.T) {
	models := pose.Files("")
	testkit.Property(t, func(t *rapid.T) {
		var live export.Live
		d := withEvents(t, testkit.Scene(t))
		d.Export.Tolerance = doc.Tolerance{Share: doc.Some(0.1), MaxDistance: doc.Some(20.0), MaxAngle: doc.Some(20.0)} // for speed
		program := engine.Compile(d)
		for range 3 {
			baked, err := live.Bake(context.Background(), program, "", models, nil)
			fresh, freshErr := export.Bake(context.Background(), export.Request{Scene: sceneOf(program.Document(), ""), Settings: d.Export})
			require.Equal(t, freshErr == nil, err == nil)
			if err == nil {
				var got, want bytes.Buffer
				require.NoError(t, baked.Write(context.Background(), &got))
				require.NoError(t, fresh.Write(context.Background(), &want))
				require.True(t, bytes.Equal(want.Bytes(), got.Bytes()))
			}
			if d, _, err := testkit.Edit(t, program.Document()); err == nil {
				program = program.Update(d)
			}
		}
	})
}

func TestAnEditRefitsOnlyWhatDependsOnIt(t *testing.T) {
	d := testkit.Open(t, testkit.Scenes(t, "crane"))
	d.Bindings = append(d.Bindings, doc.NewBinding("Lamp", doc.BindingEntity, "Lamp"))
	d.Tracks = append(d.Tracks, doc.NewTrack("Lamp", "", doc.TrackProperty, "Lamp",
		doc.PathLightIntensity, doc.NewKeyframe(0, doc.FloatValue(1), "")))
	var live export.Live
	program, lamp := engine.Compile(d), len(d.Tracks)-1
	before, err := live.Bake(t.Context(), program, "", nil, nil)
	require.NoError(t, err)
	brighter := d.WithTrack(lamp, d.Tracks[lamp].WithKeys(doc.NewKeys(doc.NewKeyframe(0, doc.FloatValue(2), ""))))
	after, err := live.Bake(t.Context(), program.Update(brighter), "", nil, nil)
	require.NoError(t, err)
	for i, track := range after.Document.Tracks {
		assert.Equal(t, track.BindingID != "Lamp", track == before.Document.Tracks[i], track.ID)
	}
}

func TestTheCurvesOfASceneWithShotsAreInItsOwnFrames(t *testing.T) {
	d := testkit.Floats(10, 0, 30, 5)
	d.Bindings = append(d.Bindings, doc.NewBinding("Cam", doc.BindingCamera, "Cam"))
	d.Shots = []doc.Shot{{ID: "S", CameraBindingID: "Cam", InFrame: 20, OutFrame: 40}}
	curves, scale := new(export.Curves).Bake(t.Context(), d)
	assert.Equal(t, []float64{10, 30}, curves.Track(0).Frames())
	assert.Equal(t, 1.0, scale)
}
