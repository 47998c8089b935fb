package posing

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/naming"
	"cueline/internal/pose"
)

// ErrNotSkinned is the refusal of a file whose animation is not that of one skinned character.
var ErrNotSkinned = errors.New("is not a skinned character without cameras")

// ImportSkinned returns a sequence of one binding with the model that name finds, whose keys play one of its
// animations. The sequence takes its id, name and frame rate from plain, the same animation imported node by node.
func ImportSkinned(ctx context.Context, plain *doc.Document, models pose.Models, name string, animation int) (*Baked, error) {
	model, err := models(name)
	if err != nil {
		return nil, err
	}
	skinned := slices.ContainsFunc(model.Nodes, func(n character.Node) bool { return n.Skin != nil })
	if !skinned || !model.File.IsCharacter() || len(model.File.Cameras) > 0 {
		return nil, fmt.Errorf("%s %w", path.Base(name), ErrNotSkinned)
	}
	entity := "Actor." + naming.IDPart(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	binding := doc.NewBinding("Binding."+entity, doc.BindingEntity, entity)
	binding.Model = name
	binding.Clips = []doc.Clip{doc.NewClip("Imported", model.Animations[animation].Name, 0, plain.Duration)}
	d := doc.New(doc.Sequence{ID: plain.ID, Name: plain.Name, Rate: plain.Rate, Duration: plain.Duration, Bindings: []doc.Binding{binding}})
	return BakeClip(ctx, d, models, 0, "Imported")
}
