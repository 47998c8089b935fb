package edit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
)

// everyMember has the bindings Hero, Crane, Sword and Global, and the tracks Bob, Swing and Fade.
func everyMember(t *testing.T) *doc.Document {
	return testkit.Open(t, testkit.Path("testdata", "versions", "2.json"))
}

func TestAllThatNamesABindingFollowsItsNewID(t *testing.T) {
	d := everyMember(t)
	d.Tracks = append(d.Tracks, doc.NewTrack("Cuts", "", doc.TrackCamera, "Global", doc.PathCameraCut,
		doc.Keyframe{ID: "K", Value: doc.StringValue("Crane")}))
	for i := range d.Bindings {
		b := d.Bindings[i]
		b.ID += "2"
		d = must(t)(edit.UpdateBinding(d, i, b))
	}
	assert.Equal(t, doc.StringValue("Crane2"), d.Tracks[3].Keys.At(0).Value)
	assert.Equal(t, []string{"Crane2", "Hero2", "Hero2"},
		[]string{d.Shots[1].CameraBindingID, d.Bindings[1].Rigs[1].TargetBindingID, d.Bindings[2].Rigs[0].TargetBindingID})
}

func TestParentsAndRigsMakeNoLoop(t *testing.T) {
	d := everyMember(t)
	hero := d.Bindings[0]
	hero.Parent = "Crane"
	_, err := edit.UpdateBinding(d, 0, hero)
	assert.ErrorContains(t, err, "Hero is a child of Crane, which orbits Hero")
}

func TestDeletingSeveralBindings(t *testing.T) {
	d := everyMember(t)
	_, err := edit.DeleteBindings(d, []int{0})
	require.ErrorContains(t, err, `Hero is used by the rig "arm" of binding "Crane"`)
	_, err = edit.DeleteBindings(d, []int{0, 1, 2})
	require.ErrorContains(t, err, `Crane is used by the shot "Wide"`)

	d.Shots, d.Bindings[1].Parent, d.Bindings[2].Parent, d.Bindings[3].Parent = nil, "Hero", "Crane", "Sword"
	out := must(t)(edit.DeleteBindings(d, []int{2, 1}))
	assert.Equal(t, "Hero", out.Bindings[1].Parent)
	assert.Equal(t, d.Tracks[2:], out.Tracks)
}

func TestDuplicatesUseEachOther(t *testing.T) {
	d := everyMember(t)
	out, ids := edit.DuplicateBindings(d, []int{1, 0})
	assert.Equal(t, []string{"Hero.2", "Crane.2"}, ids)
	assert.Equal(t, []string{"Hero", "Hero.2"}, []string{out.Bindings[2].Rigs[0].TargetBindingID, out.Bindings[3].Rigs[0].TargetBindingID})
	assert.Equal(t, d.Bindings[0].Clips, out.Bindings[1].Clips)
	assert.Equal(t, "Hero.2", out.Bindings[1].EntityID)
	assert.Equal(t, []string{"Swing.2", "Crane.2", "Rig.arm.yaw"}, []string{out.Tracks[2].ID, out.Tracks[2].BindingID, out.Tracks[2].Path})

	out, ids = edit.DuplicateTracks(out, []int{0, 1})
	assert.Equal(t, []string{"Bob.2", "Swing.3"}, ids)
	assert.True(t, out.Tracks[1].Muted)
	assert.Equal(t, doc.ChannelZ, out.Tracks[1].Channel)
	assert.Equal(t, engine.Validate(d).Len(), engine.Validate(out).Len())
	assert.Equal(t, everyMember(t), d)
}

func TestPasteBringsTheRigAndItsTarget(t *testing.T) {
	d := everyMember(t)
	clip := testkit.Decode(t, testkit.Encode(t, edit.Copy(d, doc.KeySet{"Swing": {"K0": true}})))
	empty := doc.New(doc.NewSequence("S", "", 25, 100))
	bare := empty.Clone()
	bare.Bindings = []doc.Binding{doc.NewBinding("Crane", doc.BindingCamera, "C")}
	for _, into := range []*doc.Document{empty, bare} {
		out, _, err := edit.Paste(into, clip, 5, "", edit.Refuse)
		require.NoError(t, err)
		assert.Equal(t, d.Bindings[1].Rigs[0], out.Bindings[0].Rigs[0])
		assert.Equal(t, d.Bindings[0], out.Bindings[1])
		assert.Equal(t, doc.ExtrapolateCycle, out.Tracks[0].After)
		assert.Zero(t, engine.Validate(out).Len())
	}
}

func TestAChannelIsPastedOnItsOwnChannel(t *testing.T) {
	d := everyMember(t)
	clip := edit.Copy(d, doc.KeySet{"Bob": {"K1": true}})
	x := *d.Tracks[0]
	x.ID, x.Channel = "X", doc.ChannelX
	out, pasted, err := edit.Paste(d.WithTrack(0, &x), clip, 5, "", edit.Refuse)
	require.NoError(t, err)
	assert.Len(t, pasted["Bob"], 1)
	assert.Equal(t, doc.ChannelZ, out.Tracks[3].Channel)
}

func TestPasteSplitsAWholeTrackThatMeetsChannels(t *testing.T) {
	split := everyMember(t) // Bob is z alone, with 10 on frame 50
	whole := split.WithTrack(0, doc.NewTrack("Move", "", doc.TrackTransform, "Sword", doc.PathLocation,
		doc.Keyframe{ID: "K", Value: doc.VectorValue(1, 2, 3)}))
	for _, c := range []struct {
		into, clip *doc.Document
		onto       string
		want       map[doc.Channel]float64
	}{
		{whole, edit.Copy(split, doc.KeySet{"Bob": {"K1": true}}), "Move", map[doc.Channel]float64{"z": 10}},
		{split, edit.Copy(whole, doc.KeySet{"Move": {"K": true}}), "Bob", map[doc.Channel]float64{"x": 1, "y": 2, "z": 3}},
	} {
		for _, onto := range []string{c.onto, ""} {
			out, pasted, err := edit.Paste(c.into, c.clip, 70, onto, edit.Refuse)
			require.NoError(t, err)
			got := map[doc.Channel]float64{}
			for id := range pasted {
				track, _ := out.FindTrack(id)
				got[track.Channel] = track.Keys.At(track.Keys.Len() - 1).Value.Float()
			}
			assert.Equal(t, c.want, got)
			assert.Len(t, out.Tracks, 5)
			assert.Zero(t, engine.Validate(out).Len())
		}
	}
}

func BenchmarkPasteOverManyTracks(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		d, keys := doc.New(doc.NewSequence("S", "", 30, 100)), doc.KeySet{}
		for i := range n {
			id := fmt.Sprint(i)
			d.Bindings, keys[id] = append(d.Bindings, doc.NewBinding(id, doc.BindingEntity, id)), map[string]bool{"K": true}
			d.Tracks = append(d.Tracks, doc.NewTrack(id, "", doc.TrackProperty, id, "P", doc.Keyframe{ID: "K", Value: doc.FloatValue(1)}))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				for _, into := range []*doc.Document{d, {}} {
					_, _, err := edit.Paste(into, edit.Copy(d, keys), 5, "", edit.Refuse)
					require.NoError(b, err)
				}
			}
		})
	}
}
