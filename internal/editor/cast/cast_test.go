package cast

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

var models = pose.Files("")

// The positions of the bindings of duel.
const (
	hero = iota
	rival
	sword
	camera
)

var (
	heroHand  = Target{"Binding.Actor.Hero", "@rightGrip"}
	rivalHand = Target{"Binding.Actor.Rival", "@rightGrip"}
)

func at(d *doc.Document, frame int) Stage {
	return Stage{pose.Compile(engine.Compile(d), models).Poser(), frame, true}
}

// valid returns a function that unwraps an edit's result, which must have no errors.
func valid(t require.TestingT) func(*doc.Document, error) *doc.Document {
	return func(d *doc.Document, err error) *doc.Document {
		require.NoError(t, err)
		for issue := range engine.Compile(d).Report().All() {
			require.False(t, issue.Severity() == engine.SeverityError && len(d.Tracks) > 0, issue.Message)
		}
		return d
	}
}

// duel has two walking figures, a sword and a camera, far from the game's origin.
func duel(t require.TestingT) *doc.Document {
	d := doc.New(doc.NewSequence("Seq", "Seq", 30, 120))
	d.Origin = doc.Origin{Location: doc.Vector{X: 900, Y: -40}, Rotation: doc.Rotator{Yaw: 70}}
	for _, n := range []Newcomer{
		{Kind: doc.BindingEntity, Name: "Hero", Model: builtin.Figure}, {Kind: doc.BindingEntity, Name: "Rival", Model: builtin.Figure},
		{Kind: doc.BindingEntity, Family: "Prop", Name: "Sword", Model: builtin.Sword}, {Kind: doc.BindingCamera, Name: "Main"},
	} {
		if n.Model != "" {
			n.Loaded, _ = models(n.Model)
		}
		d = valid(t)(at(d, 0).Add(n))
	}
	walk := doc.NewClip("Walk", "Walk", 0, 120)
	walk.Loop = true
	d.Bindings[hero].Clips, d.Bindings[rival].Clips = []doc.Clip{walk}, []doc.Clip{walk}
	return d
}

func keyed(t require.TestingT, d *doc.Document, binding int, path string, frame int, v doc.Value) *doc.Document {
	d, _, err := edit.KeyProperty(d, d.Bindings[binding].ID, path, edit.Keying{Frame: frame, Value: v})
	return valid(t)(d, err)
}

func world(d *doc.Document, binding int, frame float64) pose.Transform {
	p := at(d, 0).Poser
	return p.Pose(binding, p.Scene().Frame(frame)).Transform
}

func joint(d *doc.Document, target Target, frame float64) pose.Transform {
	p := at(d, 0).Poser
	node, _ := p.Node(d.BindingIndex(target.BindingID), target.Node, p.Scene().Frame(frame))
	return node.Transform
}

func same(t require.TestingT, want, got pose.Transform, centimetres float64) {
	require.InDeltaSlice(t, want.Origin[:], got.Origin[:], centimetres)
	require.InDeltaSlice(t, want.Axes[:], got.Axes[:], centimetres/30)
}

func TestNewBindingsStandApartAndACameraSeesThem(t *testing.T) {
	d := duel(t)
	assert.Nil(t, d.Bindings[hero].Rest)
	assert.Equal(t, doc.Vector{Y: 150}, d.Bindings[rival].Rest.Location)
	assert.Equal(t, doc.Vector{Y: -150}, d.Bindings[sword].Rest.Location)
	assert.Equal(t, "Prop.Sword", d.Bindings[sword].EntityID)
	assert.Zero(t, d.Export)
	d = valid(t)(at(d, 0).Add(Newcomer{Kind: doc.BindingCamera, Name: "Main"}))
	assert.Greater(t, world(d, camera, 0).Origin.Sub(world(d, camera+1, 0).Origin).Len(), 100.0)
	for _, eye := range []int{camera, camera + 1} {
		back, _ := world(d, eye, 0).Inverse()
		for _, thing := range []int{hero, rival, sword} {
			seen := back.Point(world(d, thing, 0).Origin)
			assert.InDelta(t, 0, seen[1]/seen[0], 0.577, "within 30° of the middle")
			assert.InDelta(t, 0, seen[2]/seen[0], 0.577*9/16)
			assert.Positive(t, seen[0])
		}
	}
}

func TestANewParentCanLeaveABindingWhereItStands(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		number := func(most int) float64 { return float64(rapid.IntRange(-most, most).Draw(t, "number")) }
		d, size := duel(t), 2+number(1)
		d.Bindings[hero].Rest = &doc.Pose{Location: doc.Vector{X: number(500)}, Rotation: doc.Rotator{Pitch: number(80), Yaw: number(180)},
			Scale: doc.Vector{X: size, Y: size, Z: size}}
		d = keyed(t, d, sword, doc.PathLocation, 0, doc.VectorValue(number(99), number(99), 0))
		d = keyed(t, d, sword, doc.PathLocation, 50, doc.VectorValue(number(99), number(99), 7))
		d = keyed(t, d, sword, doc.PathRotation, 9, doc.RotatorValue(number(60), number(400), 0))
		if rapid.Bool().Draw(t, "split") {
			split, _, err := edit.SplitChannels(d, d.Tracks[0].ID)
			d = valid(t)(split, err)
		}
		child := valid(t)(at(d, 20).SetParentInPlace(sword, heroHand.BindingID))
		same(t, world(d, sword, 20), world(child, sword, 20), 1e-3)
		same(t, world(d, sword, 20), world(valid(t)(at(child, 20).SetParentInPlace(sword, "")), sword, 20), 1e-3)
	})
}

func TestAPropIsHeldHandedOverAndLetGo(t *testing.T) {
	lying := duel(t)
	require.Equal(t, heroHand, at(lying, 10).FreeHand(sword))
	require.False(t, at(lying, 10).KeepsPose(sword))
	held := valid(t)(at(lying, 10).Attach(sword, heroHand, false))
	same(t, world(lying, sword, 9.75), world(held, sword, 9.75), 1e-9)
	same(t, joint(held, heroHand, 25), world(held, sword, 25), 1e-3)

	require.Equal(t, rivalHand, at(held, 40).FreeHand(sword))
	require.True(t, at(held, 40).KeepsPose(sword))
	given := valid(t)(at(held, 40).Attach(sword, rivalHand, true))
	same(t, world(held, sword, 40), world(given, sword, 40), 1e-6)
	dropped := valid(t)(at(given, 70).Attach(sword, Target{}, true))
	same(t, world(given, sword, 70), world(dropped, sword, 110), 1e-6)
	same(t, world(lying, sword, 0), world(valid(t)(at(given, 70).Attach(sword, Target{}, false)), sword, 70), 1e-6)

	_, err := at(lying, 5).Attach(sword, Target{}, true)
	require.EqualError(t, err, "nothing holds Sword on frame 5")
	_, err = at(held, 50).Attach(hero, Target{BindingID: "Binding.Prop.Sword"}, true)
	require.ErrorContains(t, err, "depend on itself")
}

func TestAJumpMovesAndGoesWithItsAttach(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		frames, lying := rapid.SampledFrom([]int{0, 1, 30, 120}), duel(t)
		lying.Bindings[sword].Rest.Rotation.Roll = 90
		d := valid(t)(at(lying, frames.Draw(t, "first")).Attach(sword, heroHand, false))
		for range 2 {
			frame := frames.Draw(t, "moved")
			d = valid(t)(MoveAttach(d, sword, 0, frame))
			if rapid.Bool().Draw(t, "again") {
				d = valid(t)(at(d, frame).Attach(sword, heroHand, false))
			}
			same(t, joint(d, heroHand, float64(frame)), world(d, sword, float64(frame)), 1e-3)
			if frame > 0 {
				same(t, world(lying, sword, 0), world(d, sword, float64(frame)-0.25), 1e-9)
			}
		}
		d = valid(t)(RemoveRig(d, sword, 0))
		assert.Empty(t, d.Tracks)
		assert.Empty(t, d.Bindings[sword].Rigs)
	})
}

func TestAMovingPropKeepsItsPastAndItsSizeInAScaledHand(t *testing.T) {
	d := duel(t)
	d.Bindings[hero].Rest = &doc.Pose{Scale: doc.Vector{X: 100, Y: 100, Z: 100}}
	d = keyed(t, keyed(t, d, sword, doc.PathLocation, 0, doc.VectorValue(0, 0, 0)), sword, doc.PathLocation, 100, doc.VectorValue(100, 0, 0))
	held := valid(t)(at(d, 60).Attach(sword, heroHand, false))
	same(t, world(d, sword, 59), world(held, sword, 59), 1e-6)
	assert.InDelta(t, 0, joint(held, heroHand, 60).Origin.Sub(world(held, sword, 60).Origin).Len(), 1e-6)
	assert.InDelta(t, 1, world(held, sword, 60).Axes.Det(), 1e-3)
}

func TestALoopingPropKeepsItsLapsUntilItIsAttached(t *testing.T) {
	d := keyed(t, duel(t), sword, doc.PathLocation, 0, doc.VectorValue(0, 0, 0))
	d = keyed(t, d, sword, doc.PathLocation, 25, doc.VectorValue(100, 0, 0))
	d.Tracks[0].After = doc.ExtrapolateOscillate
	held := valid(t)(at(d, 60).Attach(sword, heroHand, false))
	for _, frame := range []float64{10, 35, 59} {
		same(t, world(d, sword, frame), world(held, sword, frame), 1e-6)
	}
	same(t, joint(held, heroHand, 60), world(held, sword, 60), 1e-3)
}

func TestANewRigStartsFromWhereTheBindingStands(t *testing.T) {
	d := duel(t)
	armed := valid(t)(at(d, 0).Attach(sword, heroHand, false))
	armed.Bindings[hero].Rest = &doc.Pose{Location: doc.Vector{Y: -25}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}}
	assert.Equal(t, Target{BindingID: heroHand.BindingID}, at(armed, 30).Obvious(camera), "not the sword that it holds")
	target := at(d, 30).Obvious(camera)
	require.Equal(t, Target{BindingID: heroHand.BindingID}, target)

	orbit := valid(t)(at(d, 30).AddRig(camera, doc.RigOrbit, target))
	same(t, world(d, camera, 30), world(orbit, camera, 30), 0.2)
	assert.Equal(t, "Orbit Yaw", orbit.Tracks[0].Name)
	ahead := func(frame float64) vec { return world(orbit, camera, frame).Axes.Col(0) }
	assert.InDelta(t, 0, ahead(30).Dot(ahead(120)), 0.05, "a quarter turn, and it keeps looking")

	shaken := valid(t)(at(orbit, 50).AddRig(camera, doc.RigShake, Target{}))
	same(t, world(orbit, camera, 49), world(shaken, camera, 49), 1e-9)
	same(t, world(orbit, camera, 68), world(shaken, camera, 68), 1e-9)
	assert.Greater(t, world(orbit, camera, 52).Origin.Sub(world(shaken, camera, 52).Origin).Len(), 0.1)

	path := valid(t)(at(d, 30).AddRig(rival, doc.RigPath, Target{}))
	same(t, world(d, rival, 30), world(path, rival, 30), 0.01)
	assert.InDelta(t, 323, world(path, rival, 120).Origin.Sub(world(d, rival, 0).Origin).Len(), 10)
}

func TestAPathGoesThroughTheKeys(t *testing.T) {
	d := duel(t)
	for frame, x := range map[int]float64{0: 5, 10: 5, 40: 60, 70: 205, 90: 205} {
		d = keyed(t, d, hero, doc.PathLocation, frame, doc.VectorValue(x, 0, 0))
	}
	d = valid(t)(at(d, 0).AddRig(hero, doc.RigPath, Target{}))
	assert.Equal(t, []doc.Vector{{X: 5}, {X: 60}, {X: 205}}, d.Bindings[hero].Rigs[0].Points)
	assert.InDelta(t, 105, at(d, 40).transformOf(hero).Origin[0], 0.01, "halfway from frame 10 to 70")
}

func TestANumberIsKeyedOnceItHasATrack(t *testing.T) {
	d, distance := valid(t)(at(duel(t), 0).AddRig(camera, doc.RigOrbit, heroHand)), rigs.Of(doc.RigOrbit).Number("distance")
	d = valid(t)(at(d, 10).SetNumber(camera, 0, distance, 200))
	assert.Equal(t, -1, NumberTrack(d, camera, 0, distance))
	d = valid(t)(at(d, 10).KeyNumber(camera, 0, distance, 200))
	d = valid(t)(at(d, 30).SetNumber(camera, 0, distance, 400))
	assert.InDelta(t, 300, at(d, 20).Number(camera, 0, distance), 1e-9)
	_, err := at(d, 30).SetNumber(camera, 0, distance, -1)
	require.EqualError(t, err, "Distance must be 0 or more")
	assert.Empty(t, valid(t)(RemoveRig(d, camera, 0)).Tracks)
}

func TestBakingKeepsThePoses(t *testing.T) {
	d := valid(t)(at(duel(t), 0).AddRig(hero, doc.RigPath, Target{}))
	d.Bindings[rival].Clips[0].Animation, d.Bindings[rival].Clips[0].RootMotion = "WalkForward", doc.RootCarry
	d = valid(t)(at(d, 0).AddRig(rival, doc.RigLookAt, Target{BindingID: heroHand.BindingID}))
	d = valid(t)(at(d, 10).AddRig(camera, doc.RigOrbit, Target{BindingID: heroHand.BindingID}))
	d = valid(t)(at(d, 50).AddRig(camera, doc.RigShake, Target{}))
	d = valid(t)(at(d, 20).Attach(sword, heroHand, false))
	d.Shots = []doc.Shot{{ID: "Shot", CameraBindingID: d.Bindings[camera].ID, InFrame: 30, OutFrame: 40}}
	for _, c := range []struct{ binding, rig, left int }{{hero, 0, 0}, {rival, 0, 0}, {camera, 0, 2}, {camera, 1, 1}, {sword, 0, 0}} {
		baked, _, err := Bake(t.Context(), d, models, c.binding, c.rig)
		require.Len(t, valid(t)(baked, err).Bindings[c.binding].Rigs, c.left)
		for frame := 0.0; frame <= 120; frame += 5 {
			same(t, world(d, c.binding, frame), world(baked, c.binding, frame), 0.2)
		}
		if c.binding == rival {
			same(t, joint(d, rivalHand, 100), joint(baked, rivalHand, 100), 0.5)
		}
	}
}

func TestAbsorbedKeysKeepTheirMotionUnderIDsOfTheirOwn(t *testing.T) {
	d, other := doc.New(doc.DefaultSequence()), doc.New(doc.DefaultSequence())
	other.Specs[0].Mode, other.Bindings[1].Parent = doc.ModeStep, other.Bindings[0].ID
	joined := valid(t)(Absorb(d, other, 100))
	assert.Equal(t, 280, joined.Duration)
	assert.Equal(t, "Binding.Actor.Cassia.2", joined.Bindings[4].Parent)
	assert.Equal(t, "Actor.Cassia.2", joined.Bindings[3].EntityID)
	assert.Equal(t, vec{210, 80, 15}, world(joined, 0, 90).Origin)
	assert.Equal(t, vec{}, world(joined, 3, 279).Origin)
	assert.Equal(t, vec{420, 160, 30}, world(joined, 3, 280).Origin)
}

func TestRecastingNamesWhatTheNewModelLacks(t *testing.T) {
	d := valid(t)(at(duel(t), 0).Attach(sword, heroHand, false))
	blade, _ := models(builtin.Sword)
	animations, joints := Lacks(d, hero, blade)
	assert.Equal(t, []string{"Walk"}, animations)
	assert.Equal(t, []string{"@rightGrip"}, joints)
	_, err := Recast(d, hero, "Actor.Other", builtin.Sword, blade)
	require.ErrorContains(t, err, "is not rebindable")
	d.Bindings[hero].Rebindable, d.Bindings[hero].HiddenNodes = true, []string{"Sword", "Helmet"}
	b := valid(t)(Recast(d, hero, "Actor.Other", builtin.Sword, blade)).Bindings[hero]
	assert.Equal(t, []string{"Actor.Other", builtin.Sword, "Sword"}, append([]string{b.EntityID, b.Model}, b.HiddenNodes...))
}
