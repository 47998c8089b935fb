package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/pose"
)

// findCharacter returns the Knight where the outside data is at hand, and else Cueline's own figure.
func (b *bench) findCharacter() fixture.Character {
	knight := must(filepath.Abs(filepath.Join("..", "shared", "models", "Knight.glb")))
	if _, err := os.Stat(knight); err == nil {
		return fixture.Character{Name: "Knight", Model: knight, Walk: "Walking_A", Strike: "1H_Melee_Attack_Chop", Hand: "handslot.r"}
	}
	fmt.Println("There is no ../shared/models/Knight.glb, so Cueline's own figure stands in for it.")
	path := filepath.Join(b.folder, "figure.glb")
	check(os.WriteFile(path, must(builtin.GLB(builtin.Figure)), 0o600))
	return fixture.Character{Name: "figure", Model: path, Walk: "Walk", Strike: "Strike", Hand: "handslot.r"}
}

func (b *bench) characters() {
	const crowd, frames = 100, 100
	c := b.character
	// three.js leaves the dots out of a node's name.
	j := job{File: c.Model, Animations: []string{c.Walk, c.Strike}, Node: strings.ReplaceAll(c.Hand, ".", ""), script: "bench-characters.js"}
	for frame := range frames {
		j.Frames = append(j.Frames, float64(frame))
	}
	scene := pose.Compile(engine.Compile(c.Crowd(crowd, frames)), b.models)
	b.pose(scene, j)
	b.directed(scene, pose.Compile(engine.Compile(c.DirectedCrowd(crowd, frames)), b.models), j.Frames)
	b.skin(scene, j)
	b.lateFrame()
}

// posing returns work that poses every node of the first bindings on those frames, and where it leaves their matrices.
func posing(scene *pose.Scene, bindings int, frames []float64) (sweep func(), world [][]mgl64.Mat4) {
	poser := scene.Poser()
	world = make([][]mgl64.Mat4, bindings)
	sweep = func() {
		for _, frame := range frames {
			now := scene.Frame(frame)
			for i := range world {
				world[i] = poser.WorldNodes(i, now, world[i])
			}
		}
	}
	sweep()
	if allocated(sweep) > 1000 {
		log.Panic("posing allocates")
	}
	return sweep, world
}

func (b *bench) directed(plain, directed *pose.Scene, frames []float64) {
	if !directed.Program().Report().Valid() || directed.Missing() != nil {
		log.Panic("the directed crowd has issues")
	}
	work, _ := posing(directed, len(plain.Order()), frames)
	base, _ := posing(plain, len(plain.Order()), frames)
	ours, theirs := inTurns(timing(work), timing(base))
	count := float64(len(frames))
	atMost("The same, with a retargeted clip, two IK limbs and an Aim on each", duration(ours/count),
		"without, "+duration(theirs/count), ours/theirs, 3)
}

func (b *bench) pose(scene *pose.Scene, j job) {
	j.Work, j.Count = "pose", len(scene.Order())
	sweep, world := posing(scene, j.Count, j.Frames)
	hand, _ := scene.Model(0).Node(b.character.Hand)
	var values []float64
	for i := range world {
		values = append(values, world[i][hand][12:15]...)
	}
	ours, theirs := inTurns(timing(sweep), func() float64 { return b.node(j, values, 0.05) })
	count := float64(len(j.Frames))
	atLeast(fmt.Sprintf("Posing %d %ss in a cross-fade", j.Count, b.character.Name), duration(ours/count),
		"three.js "+duration(theirs/count), theirs/ours, 20)
}

func (b *bench) skin(scene *pose.Scene, j job) {
	j.Work, j.Count = "skin", 1
	model := scene.Model(0)
	_, matrices := scene.Poser().Nodes(0, scene.Frame(j.Frames[len(j.Frames)-1]))
	var palette character.Palette
	var points []mgl32.Vec3
	var count, height float64
	sweep := func() {
		for range j.Frames {
			count, height = 0, 0
			for node := range model.Nodes {
				if model.Nodes[node].Skin == nil {
					continue
				}
				model.Palette(node, matrices, mgl64.Ident4(), &palette)
				for _, part := range model.Nodes[node].Mesh.Parts {
					points = part.Deform(&palette, nil, points)
					for i := range points {
						height += float64(points[i][2])
					}
					count += float64(len(points))
				}
			}
		}
	}
	sweep()
	ours, theirs := inTurns(timing(sweep), func() float64 { return b.node(j, []float64{count, height / count}, 0.05) })
	runs := float64(len(j.Frames))
	atLeast(fmt.Sprintf("Skinning a %s's %.0f vertices", b.character.Name, count), duration(ours/runs),
		"three.js "+duration(theirs/runs), theirs/ours, 5)
}

// lateFrame poses every binding of a long scene as the stage does after an edit, with nothing kept from before.
func (b *bench) lateFrame() {
	const late, edits = 100_000, 20
	d := b.character.Fight(1, late+100)
	program := engine.Compile(d)
	on := func(frame float64) func() float64 {
		return timing(func() {
			for range edits {
				scene := pose.Compile(program.Update(d.WithTrack(0, new(*d.Tracks[0]))), b.models)
				poser, now := scene.Poser(), scene.Frame(frame)
				for i := range d.Bindings {
					poser.Pose(i, now)
					poser.Nodes(i, now)
				}
			}
		})
	}
	ours, early := inTurns(on(late+60), on(100))
	atMost("A frame 100,000 in, straight after an edit", duration(ours/edits), "frame 100, "+duration(early/edits), ours/early, 3)
}
