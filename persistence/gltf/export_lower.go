package gltf

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/model/kinds"
	"cueline/internal/sys/parallel"
	"cueline/persistence/gltf/internal/flatten"
)

// lower gives the exporter a document of plain tracks. Each is in its parent's space, as glTF has parents too.
func (ex *exporter) lower(ctx context.Context, scene *pose.Scene) error {
	for _, missing := range scene.Missing() {
		if missing.Needed {
			return &bake.MissingError{Missing: missing}
		}
		ex.notes.add(strings.TrimSuffix(missing.Message, "."))
	}
	plan, err := flatten.Lower(scene, doc.ExportSettings{Space: doc.SpaceLocal})
	if err != nil {
		return err
	}
	byJob := make([][]flatten.Track, len(plan.Jobs))
	quiet := parallel.WithProgress(ctx, func(float64) {}) // baking reports the progress
	err = parallel.Try(quiet, len(plan.Jobs), func(i int) (err error) {
		byJob[i], err = plan.Jobs[i](ctx)
		return err
	})
	if err != nil {
		return err
	}
	tracks := slices.Concat(byJob...)
	slices.SortStableFunc(tracks, func(a, b flatten.Track) int { return cmp.Compare(a.Rank, b.Rank) })
	ex.doc = plan.Document
	for _, b := range ex.doc.Bindings {
		ex.ids[b.ID], ex.names[nodeName(b)] = true, true
	}
	followsCuts := wantsCutsCamera(scene)
	for _, t := range tracks {
		if followsCuts && kinds.Of(t.Track).Has(kinds.NamesCamera) {
			continue
		}
		// The cues by which a game plays its own copy of a clip give way to the joints.
		if isCue := t.Rank >= len(scene.Program().Document().Tracks) && strings.HasPrefix(t.Path, "Clip."); !isCue && !turnsJoint(scene, t.Track) {
			ex.addTrack(t.Track, t.Motion)
		}
	}
	if err := ex.addModels(ctx, scene); err != nil {
		return err
	}
	if followsCuts {
		if err := ex.addCutsCamera(ctx, scene); err != nil {
			return err
		}
	}
	shapeCameras(ex.doc.Bindings, scene.Program().Document().AspectRatio)
	ex.program = engine.Compile(ex.doc)
	return nil
}

// newID returns an id for a binding that is added to the lowered document.
func (ex *exporter) newID(want string) string {
	id := doc.UniqueID(want, func(id string) bool { return ex.ids[id] })
	ex.ids[id] = true
	return id
}

// addTrack adds a track to the lowered document. Its motion is nil if its keys say everything.
func (ex *exporter) addTrack(t *doc.Track, m *flatten.Motion) {
	ex.doc.Tracks, ex.motions = append(ex.doc.Tracks, t), append(ex.motions, m)
	if m != nil && m.Shear > shearThatShows {
		ex.notes.add("glTF cannot carry the shear that an uneven scale gives", quoted(t.BindingID))
	}
}

// shearThatShows is in degrees.
const shearThatShows = 0.1
