package animpreview

import (
	"image"
	"image/color"
	"math"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// Roles shows a character at rest, with the joints that have humanoid roles joined into a skeleton.
type Roles struct {
	// Role is marked, and Corrections are those that are shown.
	Role        humanoid.Role
	Corrections []doc.JointRole
	// Picked is told the name of a node that is clicked.
	Picked func(node string)

	preview *View
	// whole is the view of the whole body, and closeOn the hand that the view has left it for, or Centre.
	whole   stage.Viewpoint
	closeOn humanoid.Side
	// points holds where each node that can be picked is in the last picture.
	points map[int]paint.Point
}

// NewRoles returns the view of a binding's roles.
func NewRoles(editor *view.EditorContext, b doc.Binding) *Roles {
	return &Roles{Corrections: b.Joints, preview: New(editor, b, "")}
}

var sideColours = map[humanoid.Side]color.NRGBA{
	humanoid.Left: paint.RGB(0x4da3ff), humanoid.Centre: paint.RGB(0x5fd38d), humanoid.Right: paint.RGB(0xff6b6b),
}

// Draw is part of view.View.
func (r *Roles) Draw(img *image.RGBA, scale float64) {
	r.preview.frameModel(img, scale)
	if r.preview.model == nil {
		r.preview.Draw(img, scale)
		return
	}
	model := r.preview.model.WithRoles(r.Corrections)
	var rest pose.ModelPose
	model.Rest(&rest)
	r.zoom(model, &rest)
	r.preview.Draw(img, scale)

	matrices, roles := model.Matrices(&rest, nil), model.Roles()
	c, colours := paint.New(img, scale), r.preview.stage.Colours()
	project := func(socket character.Socket) (paint.Point, bool) {
		at, _, inFront := r.preview.stage.Lens().Project(socket.Matrix(matrices[socket.Node]).Col(3).Vec3())
		return at, inFront
	}
	ofRole := func(role humanoid.Role) (paint.Point, bool) {
		if socket, found := model.Socket(role.Ref()); found {
			return project(socket)
		}
		return paint.Point{}, false
	}
	mark := func(at paint.Point, radius float64, colour color.NRGBA) {
		c.Disc(at, radius+1, colours.Edge)
		c.Disc(at, radius, colour)
	}
	r.points = map[int]paint.Point{}
	for _, node := range model.Holders() {
		if at, shown := project(character.Socket{Node: node}); shown {
			r.points[node] = at
			mark(at, 1.5, colours.Gizmo)
		}
	}
	for role := range humanoid.RoleCount {
		at, shown := ofRole(role)
		if from, joined := ofRole(roles.Above(role)); shown && joined && !role.IsGrip() {
			c.Line(from, at, 1.5, sideColours[role.Side()])
		}
	}
	for role := range humanoid.RoleCount {
		if at, shown := ofRole(role); shown && (!role.IsFinger() || r.closeOn != humanoid.Centre) {
			mark(at, 2.5, sideColours[role.Side()])
		}
	}
	if at, shown := ofRole(r.Role); shown {
		mark(at, 5, colours.Selected)
	}
}

// zoom moves the view in on a hand while one of its fingers is marked, and back out afterwards.
func (r *Roles) zoom(model *pose.Model, rest *pose.ModelPose) {
	hand, side := model.Roles().Node(humanoid.LeftHand.On(r.Role.Side())), humanoid.Centre
	if r.Role.IsFinger() && hand != pose.None {
		side = r.Role.Side()
	}
	if side == r.closeOn {
		return
	}
	if r.closeOn == humanoid.Centre {
		r.whole = r.preview.stage.Viewpoint()
	}
	from := r.whole
	if side != humanoid.Centre {
		grip, _ := model.Socket(humanoid.LeftGrip.On(side).Ref())
		from.Target = vectors.ToDoc(grip.Matrix(model.Matrix(rest, grip.Node)).Col(3).Vec3())
		from.Pitch, from.Distance = -55, from.Distance/6
	}
	r.closeOn = side
	r.preview.stage.SetViewpoint(from)
}

// nodeAt returns the node nearest to a point of the last picture, or None if all are far from it.
func (r *Roles) nodeAt(p paint.Point) int {
	nearest, least := pose.None, 12.0
	for node, at := range r.points {
		if distance := math.Hypot(at.X-p.X, at.Y-p.Y); distance < least || distance == least && node < nearest {
			nearest, least = node, distance
		}
	}
	return nearest
}

// Hover is part of view.View.
func (r *Roles) Hover(p view.Pointer) view.Feedback {
	if node := r.nodeAt(p.Point); node != pose.None {
		return view.Feedback{Cursor: view.Hand, Spot: r.points[node], Tip: "Make " + r.preview.model.Nodes[node].Name + " the " + r.Role.Ref()}
	}
	return r.preview.Hover(p)
}

// Press picks a node on a click, and orbits on a drag.
func (r *Roles) Press(p view.Pointer) *view.Drag {
	drag := r.preview.Press(p)
	if node := r.nodeAt(p.Point); node != pose.None {
		drag.Click = func(view.Pointer) { r.Picked(r.preview.model.Nodes[node].Name) }
	}
	return drag
}
