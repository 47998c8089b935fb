package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/humanoid"
	"cueline/internal/pose"
)

type poseCommand struct {
	inputFile
	framesFlag
	Edit     bool     `help:"Count the frames of the edit, as an export and a movie do, and not those of the scene."`
	Bindings []string `name:"binding" sep:"none" placeholder:"ID" help:"A binding to pose; repeat it for more. By default all."`
	Nodes    []string `name:"node" sep:"none" placeholder:"NAME" help:"A node of the bindings' models, to print in their place; repeat it for more."`
	variantFlags
	outputFile
}

type poseLine struct {
	BindingID   string    `json:"bindingId"`
	Node        string    `json:"node,omitempty"`
	Frame       float64   `json:"frame"`
	Location    valueJSON `json:"location"`
	Rotation    valueJSON `json:"rotation"`
	Scale       valueJSON `json:"scale"`
	FieldOfView *float64  `json:"fieldOfView,omitempty"`
	Visible     bool      `json:"bVisible"`
	Live        bool      `json:"bFilming,omitempty"`
	// Picture is the live camera as a blend, the gameplay camera's weight or its focus make it.
	Picture *cameraJSON `json:"camera,omitempty"`
}

// posed is a binding, or with a name one node of its model.
type posed struct {
	binding int
	node    string
}

func (c *poseCommand) Run(e *env) error {
	if err := c.checkFrames(); err != nil {
		return err
	}
	v, err := e.openVariant(c.File, &c.variantFlags)
	if err != nil {
		return err
	}
	scene := pose.Compile(engine.Compile(v.document), v.models)
	e.sayMissing(scene)
	subjects, err := c.subjects(scene)
	if err != nil {
		return err
	}
	err = e.write(c.Output, func(w io.Writer) error { return c.print(e.ctx, w, scene, subjects) })
	if err == nil && !scene.Program().Report().Valid() {
		return refusal{fmt.Errorf("%s has errors, so these poses may not be what was meant; see cueline validate", c.File)}
	}
	return err
}

// maxHeldPoses bounds the poses that wait to be printed.
const maxHeldPoses = 1 << 18

// print writes all frames of one subject before the next. It poses a batch of subjects frame by
// frame, so that the parents which they share are posed once a frame.
func (c *poseCommand) print(ctx context.Context, w io.Writer, scene *pose.Scene, subjects []posed) error {
	d := scene.Program().Document().Clone()
	timeOf := scene.Frame
	if c.Edit {
		d.Duration, timeOf = pose.EditLength(d), scene.EditFrame
	}
	frames := cmp.Or(len(c.Frames), max(d.Duration, 0)+1)
	lines, poser := jsonLines(w), scene.Poser()
	for batch := range slices.Chunk(subjects, max(maxHeldPoses/frames, 1)) {
		held := make([][]poseLine, len(batch))
		for frame := range c.frames(d) {
			if err := ctx.Err(); err != nil {
				return err
			}
			t := timeOf(frame)
			for i, subject := range batch {
				line, finite := subject.line(poser, frame, t)
				if !finite {
					return refusal{fmt.Errorf("the pose of %q on frame %v is too large for a number to hold", line.BindingID, frame)}
				}
				if i > 0 {
					held[i] = append(held[i], line)
				} else if err := lines.Encode(line); err != nil {
					return err
				}
			}
		}
		for _, waiting := range held {
			for _, line := range waiting {
				if err := lines.Encode(line); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (c *poseCommand) subjects(scene *pose.Scene) (subjects []posed, err error) {
	var bindings []int
	for _, id := range c.Bindings {
		bindings = append(bindings, scene.Find(id))
		if scene.Find(id) == pose.None {
			return nil, fmt.Errorf("the sequence has no binding with the id %q", id)
		}
	}
	if c.Bindings == nil {
		for i := range scene.Program().Document().Bindings {
			bindings = append(bindings, i)
		}
	}
	found := map[string]bool{}
	for _, i := range bindings {
		if c.Nodes == nil {
			subjects = append(subjects, posed{binding: i})
		} else if model := scene.Model(i); model != nil {
			for _, name := range c.Nodes {
				if _, has := model.Node(name); has {
					subjects, found[name] = append(subjects, posed{i, name}), true
				}
			}
		}
	}
	first := slices.IndexFunc(bindings, func(i int) bool { return scene.Model(i) != nil })
	for _, name := range c.Nodes {
		if !found[name] && first >= 0 && strings.HasPrefix(name, humanoid.Prefix) {
			return nil, fmt.Errorf("--node names %q, %s", name, scene.Model(bindings[first]).WhyMissing(name))
		}
		if !found[name] {
			return nil, fmt.Errorf("no model of these bindings has a node named %q", name)
		}
	}
	return subjects, nil
}

func (s posed) line(poser *pose.Poser, frame float64, t pose.Time) (line poseLine, finite bool) {
	b := &poser.Scene().Program().Document().Bindings[s.binding]
	at := poser.Pose(s.binding, t)
	if s.node != "" {
		at, _ = poser.Node(s.binding, s.node, t)
	}
	p := at.Decomposed()
	location, rotation, scale := p.Values()
	line = poseLine{BindingID: b.ID, Node: s.node, Frame: frame, Location: valueJSON{location},
		Rotation: valueJSON{rotation}, Scale: valueJSON{scale}, Visible: at.Visible}
	if b.Kind == doc.BindingCamera && s.node == "" {
		line.FieldOfView, line.Live = &p.FieldOfView, poser.Camera(t) == s.binding
		if line.Live {
			line.Picture = liveCameraJSON(poser, t)
		}
	}
	return line, location.Finite() && rotation.Finite() && scale.Finite()
}

// sayMissing warns of the files and nodes that the scene has to do without.
func (e *env) sayMissing(scene *pose.Scene) {
	for _, missing := range scene.Missing() {
		e.report("warning: %s", missing.Message)
	}
}
