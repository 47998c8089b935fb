package gltf

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/gltf/asset"
	"cueline/internal/sys/parallel"
	"cueline/persistence/gltf/internal/flatten"
)

// Form is one of the two kinds of glTF file.
type Form uint8

// The forms. Both hold their buffer within them.
const (
	// Text is a .gltf file.
	Text Form = iota
	// Binary is a .glb file.
	Binary
)

// finestTolerance is about what float32 can tell apart.
const finestTolerance = 1e-6

// Export writes d as a file with one animation, and returns a line for each thing
// that glTF cannot carry. Tolerance is how far a baked curve may stray, as a share
// of the channel's range, or of 180° for a rotation. A sequence with errors gives
// a *bake.InvalidError. The same document always gives the same bytes.
// Models are looked for from the working directory.
func Export(ctx context.Context, w io.Writer, d *doc.Document, form Form, tolerance float64) (remarks []string, err error) {
	return ExportScene(ctx, w, pose.Compile(engine.Compile(d), pose.Files("")), form, tolerance)
}

// ExportScene is Export for a scene that has its models, which the file carries. Channels, cycles, rigs,
// clips and shots are baked. With shots or cuts, one more camera follows them.
func ExportScene(ctx context.Context, w io.Writer, scene *pose.Scene, form Form, tolerance float64) (remarks []string, err error) {
	if !(tolerance >= 0 && tolerance <= 1) {
		return nil, bake.ErrTolerance
	}
	if report := scene.Program().Report(); !report.Valid() {
		return nil, &bake.InvalidError{Report: report}
	}
	ex := exporter{ids: map[string]bool{}, names: map[string]bool{}, room: maxSamples, wearers: map[int]wearer{}}
	if err := ex.lower(ctx, scene); err != nil {
		return nil, err
	}
	ex.findActors()
	if len(scene.Program().Document().Markers) > 0 {
		ex.notes.add("glTF cannot carry markers")
	}
	if err := ex.addNodes(); err != nil {
		return nil, err
	}
	if err := ex.addAnimation(ctx, max(tolerance, finestTolerance)); err != nil {
		return nil, err
	}
	write := ex.file.WriteText
	if form == Binary {
		write = ex.file.WriteBinary
	}
	if err := write(w); err != nil {
		return nil, err
	}
	return ex.notes.lines(), nil
}

// exporter turns one document into a file.
type exporter struct {
	doc     *doc.Document
	program *engine.Program
	motions []*flatten.Motion // one for each track
	notes   notes
	file    asset.Builder

	actors   []actor // one for each binding
	channels []channel
	// nodeOf gives each binding's node.
	nodeOf []asset.Whole

	// ids holds those of all bindings, and names those of the nodes of the sequence's own.
	ids, names map[string]bool
	// room is how many more samples the series may hold.
	room    int
	wearers map[int]wearer // by binding
	worn    wardrobe
}

// channel is one glTF channel in the making.
type channel struct {
	target  asset.Target
	mapping mapping
	// tracks has one track, or one for each morph target, with noTrack for those at rest.
	tracks []int
	curve  *curve
}

func (ex *exporter) addAnimation(ctx context.Context, tolerance float64) error {
	if len(ex.channels) == 0 {
		ex.notes.add("the file has no animation, since glTF can carry none of the tracks")
		return nil
	}
	check := keyChecker(ctx)
	err := parallel.Try(ctx, len(ex.channels), func(i int) (err error) {
		ch := &ex.channels[i]
		b := baker{program: ex.program, motions: ex.motions, mapping: ch.mapping, tolerance: tolerance, check: check}
		ch.curve, err = b.bakeAll(ch.tracks)
		return err
	})
	if err != nil {
		return err
	}
	ex.holdToEnd()
	animation := asset.Animation{Name: cmp.Or(ex.doc.Name, ex.doc.ID)}
	var lastFrames []float64
	var input asset.Whole
	for i, ch := range ex.channels {
		if !slices.Equal(ch.curve.frames, lastFrames) { // a rig's channels tend to share their times
			times, err := ex.keyTimes(ch.curve.frames)
			if err != nil {
				return err
			}
			input, lastFrames = ex.file.AddTimes(times), ch.curve.frames
		}
		var output asset.Whole
		if ch.mapping.property == visibility {
			output = ex.file.AddFlags(ch.curve.data)
		} else {
			output = ex.file.AddValues(ch.curve.data, properties[ch.mapping.property].width)
		}
		animation.Samplers = append(animation.Samplers, asset.Sampler{Input: new(input), Interpolation: ch.curve.mode, Output: new(output)})
		animation.Channels = append(animation.Channels, asset.Channel{Sampler: new(asset.Whole(i)), Target: ch.target})
	}
	ex.file.Animations = []asset.Animation{animation}
	return nil
}

// holdToEnd keeps the duration, which glTF knows only as the time of the last key.
// It prefers a node's channel, since many players ignore pointers.
func (ex *exporter) holdToEnd() {
	end := float64(ex.doc.Duration)
	var chosen *curve
	for _, ch := range ex.channels {
		if c := ch.curve; ch.target.Node != nil && (chosen == nil || c.lastFrame() > chosen.lastFrame()) {
			chosen = c
		}
	}
	c := cmp.Or(chosen, ex.channels[0].curve)
	if c.lastFrame() < end {
		last := c.data[len(c.data)-len(c.data)/len(c.frames):]
		c.frames, c.data = append(c.frames, end), append(c.data, last...)
		if c.mode == asset.CubicSpline {
			clear(c.data[len(c.data)-len(last):][:c.stride]) // the slope that arrives
		}
	}
}

// keyTimes returns rising float32 times for frames. Each is rounded down, so that a
// step has happened by its frame. The earlier side of a jump comes a moment before
// the later, near enough for an import to see one frame.
func (ex *exporter) keyTimes(frames []float64) ([]float32, error) {
	rate := ex.doc.Rate
	times := make([]float32, len(frames))
	next := float32(math.MaxFloat32)
	for i, frame := range slices.Backward(frames) {
		exact := rate.Seconds(frame)
		if i+1 < len(frames) && frame == frames[i+1] {
			exact -= min(snapSeconds/2, rate.Seconds(shortestStep/2))
		}
		t := float32(exact)
		if float64(t) > exact || t >= next {
			t = math.Nextafter32(min(t, next), -1)
		}
		if t < 0 || exact > math.MaxFloat32 {
			return nil, fmt.Errorf("at %s fps, glTF's 32-bit times cannot hold the key on frame %.0f", rate, frame)
		}
		if rate.Frames(exact-float64(t)) > 0.25 {
			ex.notes.add("glTF's 32-bit times are too coarse for the later keys, which come over a quarter of a frame early")
		}
		times[i], next = t, t
	}
	return times, nil
}
