package gltf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/gltf/asset"
	"cueline/internal/sys/parallel"
)

// Import returns one animation as a sequence with no errors, and a line for each
// thing that was skipped or changed. An fps of 0 picks the first usual rate
// whose frames hold every key. The same file always gives the same document.
func (f *File) Import(ctx context.Context, animation int, fps float64) (d *doc.Document, remarks []string, err error) {
	if animation < 0 || animation >= len(f.asset.Animations) {
		_, err := f.FindAnimation("")
		return nil, nil, cmp.Or(err, fmt.Errorf("%s: has no animation %d", f.name, animation))
	}
	if fps != 0 && !doc.NewFrameRate(fps).Valid() {
		return nil, nil, fmt.Errorf("the frame rate is %v; it must be a finite number above zero", fps)
	}
	im := importer{file: f.asset, animation: &f.asset.Animations[animation]}
	if d, err = im.run(ctx, f.title(animation), fps); err != nil {
		return nil, nil, fmt.Errorf("%s: animation %s: %w", f.name, f.animationLabel(animation), err)
	}
	for i := range f.asset.Animations {
		if i != animation {
			im.notes.add("skipped the other animations", f.animationLabel(i))
		}
	}
	return d, im.notes.lines(), nil
}

// importer turns one animation into a document.
type importer struct {
	file      *asset.File
	animation *asset.Animation
	notes     notes

	bindings    []doc.Binding // one for each node
	placements  []placement
	cameraNodes map[asset.Whole][]int

	sources   []source
	timelines []*timeline
}

func (im *importer) run(ctx context.Context, title string, fps float64) (*doc.Document, error) {
	if err := im.readNodes(); err != nil {
		return nil, err
	}
	if err := im.readChannels(); err != nil {
		return nil, err
	}
	if im.file.IsCharacter() {
		im.addCharacterRoot()
	}
	if len(im.sources) == 0 {
		return nil, errors.New(strings.Join(append([]string{"has no channel that can be imported."}, im.notes.lines()...), " "))
	}
	rate, err := im.placeKeys(ctx, fps)
	if err != nil {
		return nil, err
	}
	d := doc.New(doc.Sequence{ID: "Seq." + clipped(title), Name: title, Rate: rate, Duration: 1, Bindings: im.bindings})
	d.Specs = append(d.Specs, doc.Spec{ID: specLinear, Mode: doc.ModeLinear}, doc.Spec{ID: specStep, Mode: doc.ModeStep})
	if d.Tracks, err = im.makeTracks(ctx, rate); err != nil {
		return nil, err
	}
	d.Tracks = append(d.Tracks, im.hidingTracks()...)
	for _, t := range d.Tracks {
		d.Duration = max(d.Duration, t.Keys.At(t.Keys.Len()-1).Frame)
	}
	im.noteScenery()
	return d, nil
}

func (im *importer) makeTracks(ctx context.Context, rate doc.FrameRate) ([]*doc.Track, error) {
	tracks := make([]*doc.Track, len(im.sources))
	lost := make([]losses, len(im.sources))
	check := keyChecker(ctx)
	err := parallel.Try(ctx, len(tracks), func(i int) error {
		s := &im.sources[i]
		data, err := s.values()
		if err != nil {
			return fmt.Errorf("channel %d: %w", s.channel, err)
		}
		c := &curve{
			property: s.property, mode: s.mode, frames: s.timeline.frames, secondsPerFrame: rate.Seconds(1),
			data: data, offset: s.offset, stride: s.stride,
		}
		knots, lostHere, err := convert(c, mapping{s.property, im.placements[s.node]}, check)
		if err != nil {
			return err
		}
		tracks[i], lost[i] = im.newTrack(s), lostHere
		tracks[i].Keys = keyframes(knots, s.timeline.namesFor(knots), s.property.valueType())
		knotLists.Put(knots)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range lost {
		lost[i].note(&im.notes, tracks[i].ID)
	}
	return tracks, nil
}

// hidingTracks hides the nodes that are hidden and have no channel to say otherwise. A rest pose cannot.
func (im *importer) hidingTracks() (tracks []*doc.Track) {
	animated := make([]bool, len(im.bindings))
	for _, s := range im.sources {
		animated[s.node] = animated[s.node] || s.property == visibility
	}
	for i := range im.file.Nodes {
		if v := im.file.Nodes[i].Extensions.Visibility; v != nil && v.Visible != nil && !*v.Visible && !animated[i] {
			t := im.newTrack(&source{subject: subject{node: i, property: visibility}})
			knots := []knot{{held: true}}
			tracks = append(tracks, t.WithKeys(keyframes(knots, nameKeys(knots), doc.TypeBool)))
		}
	}
	return tracks
}

func (im *importer) newTrack(s *source) *doc.Track {
	p := properties[s.property]
	binding := im.bindings[s.node].ID
	t := &doc.Track{ID: "Track." + binding + "." + p.label, Name: p.label, Type: p.kind.Type, BindingID: binding, Path: p.kind.Path}
	switch s.property {
	case fieldOfView:
		t.Name = "Field of view"
	case morphWeight:
		index := strconv.Itoa(s.morph)
		t.ID, t.Path, t.Name = t.ID+index, morphPrefix+index, cmp.Or(clipped(s.morphName), "Morph "+index)
	default:
	}
	return t
}

func (im *importer) noteScenery() {
	var kinds []string
	for _, kind := range []struct {
		n         int
		one, many string
	}{
		{len(im.file.Meshes), "mesh", "meshes"},
		{len(im.file.Skins), "skin", "skins"},
		{len(im.file.Materials), "material", "materials"},
	} {
		if kind.n > 0 {
			kinds = append(kinds, counted(kind.n, kind.one, kind.many))
		}
	}
	if len(kinds) > 0 {
		im.notes.add("skipped what is not animation", kinds...)
	}
	for _, name := range im.file.ExtensionsUsed {
		if name != asset.PointerExtension && name != asset.VisibilityExtension && !asset.IsStorageExtension(name) {
			im.notes.add("skipped extensions", quoted(name))
		}
	}
	if n := len(im.file.Scenes); n > 1 {
		im.notes.add(fmt.Sprintf("the nodes of all %d scenes are in the one sequence", n))
	}
}
