package stage

import (
	"sync"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/pose"
)

var standInModels = sync.OnceValue(func() map[doc.StandIn]*pose.Model {
	model := func(mesh *character.Mesh, size float64) *pose.Model {
		rest := character.Identity()
		rest.Scale = vec{size, size, size}
		return character.New([]character.Node{{Parent: character.None, Rest: rest, Mesh: mesh}})
	}
	return map[doc.StandIn]*pose.Model{
		doc.StandInFigure: model(figureMesh, 1), doc.StandInBox: model(propMesh, 1), doc.StandInSphere: model(sphereMesh, propHalf),
	}
})

// StandInModel returns the shape that a camera sees of a stand-in, or nil if it sees none.
func StandInModel(standIn doc.StandIn) *pose.Model { return standInModels()[standIn] }
