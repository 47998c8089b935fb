package workspace

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/posing"
	"cueline/internal/editor/session"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/persistence/gltf"
)

// ImportMode is what to make of a glTF file, and the label of that choice.
type ImportMode string

// The modes.
const (
	AsModel      ImportMode = "Add it to this scene as a model"
	AsKeys       ImportMode = "Add its animation to this scene as keys"
	AsSequence   ImportMode = "Open its animation as a new sequence of keys"
	AsFirstModel ImportMode = "Start a new sequence with it as a model"
)

// TakesAnimation reports whether the mode needs one of the file's animations.
func (u ImportMode) TakesAnimation() bool { return u == AsKeys || u == AsSequence }

// ImportOptions is a glTF file, and the modes that it is fit for, the likeliest first.
type ImportOptions struct {
	FileName   string
	Modes      []ImportMode
	Animations []gltf.Animation
}

// ImportChoice is the answer to ImportOptions. With no Mode it cancels.
type ImportChoice struct {
	Mode      ImportMode
	Animation int
}

// Import asks what to make of a glTF file, unless it is fit for one mode alone.
func (w *Workspace) Import(path string) {
	w.enqueue(func() { w.offerFile(absolute(path), consent{}, AsModel, AsKeys, AsSequence) })
}

func (w *Workspace) openGLTF(path string, c consent) { w.offerFile(path, c, AsSequence, AsFirstModel) }

func (w *Workspace) offerFile(path string, c consent, uses ...ImportMode) {
	var source *gltf.File
	offer := ImportOptions{FileName: filepath.Base(path)}
	w.attempt("Reading "+offer.FileName, func(context.Context) (err error) {
		if source, err = gltf.Open(path); err != nil {
			return err
		}
		file, err := asset.Open(path)
		if err != nil {
			return err
		}
		offer.Animations = source.Animations()
		offer.Modes = slices.DeleteFunc(uses, func(u ImportMode) bool {
			return u.TakesAnimation() && len(offer.Animations) == 0 || !u.TakesAnimation() && len(file.Meshes) == 0
		})
		if len(offer.Modes) == 0 {
			return errors.New(offer.FileName + " has no meshes and no animations")
		}
		return nil
	}, func() {
		act := func(t ImportChoice) { w.take(path, source, t, c) }
		if len(offer.Modes) == 1 && (!offer.Modes[0].TakesAnimation() || len(offer.Animations) == 1) {
			act(ImportChoice{Mode: offer.Modes[0]})
			return
		}
		showDialog(w, howToImport, func(answer func(ImportChoice)) func() { return w.host.AskImport(offer, answer) }, act)
	})
}

func (w *Workspace) take(path string, source *gltf.File, t ImportChoice, c consent) {
	if t.Mode.TakesAnimation() && !slices.Contains(w.imported, path) {
		w.imported = append(w.imported, path)
	}
	switch t.Mode {
	case AsModel:
		w.host.AddModel(path)
	case AsKeys:
		w.addAnimation(source, path, t.Animation)
	case AsSequence:
		w.importAnimation(source, path, t.Animation, c)
	case AsFirstModel:
		w.whenSafe(c, func(consent) {
			d := session.Untitled()
			w.install(engine.Compile(d), &file{holds: d})
			w.host.AddModel(path)
		})
	}
}

// importKeys reads an animation as keys. A skinned character's become one binding with the model, as a sequence at that path names it.
func importKeys(
	ctx context.Context, source *gltf.File, path, sequencePath string, index int, fps float64,
) (*doc.Document, []string, error) {
	d, notes, err := source.Import(ctx, index, fps)
	if err != nil {
		return nil, nil, err
	}
	skinned, err := posing.ImportSkinned(ctx, d, pose.Files(sequencePath), refs.FileName(sequencePath, path), index)
	switch {
	case err == nil:
		return skinned.Document, skinned.Notes, nil
	case !errors.Is(err, posing.ErrNotSkinned):
		notes = append(notes, "Each node is a binding, and the keys move no skin: "+err.Error())
	}
	return d, notes, ctx.Err()
}

func (w *Workspace) importAnimation(source *gltf.File, path string, index int, c consent) {
	var program *engine.Program
	var notes []string
	w.attempt("Importing", func(ctx context.Context) error {
		d, skipped, err := importKeys(ctx, source, path, "", index, 0)
		if err == nil {
			program, notes = prepared(d), skipped
		}
		return err
	}, func() {
		w.whenSafe(c, func(consent) {
			w.install(program, &file{})
			w.host.Notify(Notice{Kind: Finished, Title: "Imported " + filepath.Base(path), Notes: notes})
		})
	})
}

// addAnimation fits an animation to the open sequence's frames, and adds it at the playhead.
func (w *Workspace) addAnimation(source *gltf.File, path string, index int) {
	var joined *doc.Document
	var notes []string
	w.host.FinishEditing()
	open, frame := w.session.Authored(), w.session.Frame()
	name, sequencePath := filepath.Base(path), w.Path()
	w.attempt("Importing", func(ctx context.Context) error {
		if !open.Rate.Valid() {
			return errors.New("give this sequence a frame rate first")
		}
		d, skipped, err := importKeys(ctx, source, path, sequencePath, index, open.Rate.Frames(1))
		notes = skipped
		if err == nil {
			joined, err = cast.Absorb(open, d, frame)
		}
		return err
	}, func() {
		if w.session.Authored() != open { // it was edited meanwhile
			w.addAnimation(source, path, index)
			return
		}
		w.session.AdoptAuthored("Import keys", w.session.Program().Update(joined))
		w.host.Notify(Notice{Kind: Finished, Title: fmt.Sprintf("Added the keys of %s from frame %d", name, frame), Notes: notes})
	})
}
