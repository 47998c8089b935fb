package posing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

const (
	// leadInSeconds is how long a joint takes to ease into its first key.
	leadInSeconds = 0.4
	// A joint gets no key for a smaller change than these: in degrees, and in a location or a scale.
	angleNoise, noise = 0.02, 2e-4
)

// Change gathers the keys of one step of a gesture, or of one command.
type Change struct {
	c *Character
	d *doc.Document
	// joints lists those that were keyed, and frame is where.
	joints  []int
	frame   int
	remarks []string
	err     error
	// starting eases into a first key even if that is neutral, since it is about to be changed.
	starting bool
}

// Edit returns d with the keys that a step asks for, and a sentence on what they were.
func (c *Character) Edit(d *doc.Document, step func(*Change)) (_ *doc.Document, status string, _ error) {
	change := &Change{c: c, d: d}
	step(change)
	if change.err != nil {
		return nil, "", change.err
	}
	return change.d, strings.Join(append([]string{change.summary()}, change.remarks...), " "), nil
}

func (ch *Change) summary() string {
	const mostNamed = 3
	switch n := len(ch.joints); {
	case n == 0:
		return "The pose is unchanged."
	case n > mostNamed:
		return fmt.Sprintf("Keyed %d joints on frame %d.", n, ch.frame)
	}
	var names []string
	for _, node := range ch.joints {
		names = append(names, Label(ch.c.Model, node))
	}
	return fmt.Sprintf("Keyed %s on frame %d.", strings.Join(names, ", "), ch.frame)
}

func (ch *Change) fail(format string, values ...any) {
	ch.err = cmp.Or(ch.err, fmt.Errorf(format, values...))
}

func (ch *Change) remark(text string) {
	if !slices.Contains(ch.remarks, text) {
		ch.remarks = append(ch.remarks, text)
	}
}

// offset returns the value of a joint's track that takes its transform from one to another.
func offset(kind *kinds.Track, from, to *character.Transform) doc.Value {
	switch kind {
	case kinds.JointRotation:
		r := euler.FromQuat(from.Rotation.Conjugate().Mul(to.Rotation))
		return kind.Default.WithChannels(channelsOf(r))
	case kinds.JointLocation:
		return doc.VectorValue(to.Translation.Sub(from.Translation).Elem())
	}
	ratio := mgl64.Vec3{1, 1, 1}
	for axis := range ratio {
		if from.Scale[axis] != 0 {
			ratio[axis] = to.Scale[axis] / from.Scale[axis]
		}
	}
	return doc.VectorValue(ratio.Elem())
}

func near(a, b doc.Value) bool {
	distance := mgl64.Vec3(a.Channels()).Sub(mgl64.Vec3(b.Channels())).Len()
	return distance < noise || a.Type() == doc.TypeRotator && distance < angleNoise
}

// rounded drops the digits that are only noise.
func rounded(v doc.Value, digits int) doc.Value {
	numbers, steps := v.Channels(), math.Pow10(digits)
	for i := range numbers {
		numbers[i] = math.Round(numbers[i]*steps)/steps + 0 // + 0 turns -0 into 0
	}
	return v.WithChannels(numbers)
}

// setPose keys the joints in which a pose differs from the keyed one.
func (ch *Change) setPose(to *pose.ModelPose) {
	c := ch.c
	for _, node := range bodyNodes(c.Model) {
		for _, kind := range kinds.Joints {
			if near(offset(kind, &c.keyed.Nodes[node], &to.Nodes[node]), kind.Default) || !keyable(c.Model, node) {
				continue
			}
			value := offset(kind, &c.animated.Nodes[node], &to.Nodes[node])
			if kind == kinds.JointRotation {
				r := euler.Nearest(value.Rotator(), c.value(kind, node).Rotator())
				value = kind.Default.WithChannels(channelsOf(r))
			}
			ch.key(kind, node, rounded(value, 4))
		}
	}
}

// bodyNodes returns the joints, their sockets and all above them, in the model's order. It leaves out controls that move no skin.
func bodyNodes(m *pose.Model) (all []int) {
	listed := make([]bool, len(m.Nodes))
	for _, node := range slices.Concat(m.Holders(), Joints(m)) {
		for ; node != pose.None && !listed[node]; node = m.Nodes[node].Parent {
			listed[node] = true
			all = append(all, node)
		}
	}
	slices.Sort(all)
	return all
}

// key sets a key at the playhead on one of a joint's tracks, which it adds if needed.
func (ch *Change) key(kind *kinds.Track, node int, value doc.Value) {
	c := ch.c
	d, path, name := c.document(), c.path(kind, node), Label(c.Model, node)
	tracks := slices.Collect(c.property(kind, node).Tracks())
	ch.frame = int(math.Round(c.time.Scene))
	keyed, earlier := len(tracks) > 0, false
	for _, i := range tracks {
		t := d.Tracks[i]
		if t.OnEdit {
			ch.frame = int(math.Round(c.time.Edit))
		}
		at, found := t.Keys.Search(edit.KeyedFrame(d, t, ch.frame))
		keyed = keyed && found
		earlier = earlier || at > 0 || t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold
	}
	onPath := func(t *doc.Track) bool { return t.BindingID == c.Binding().ID && t.Path == path }
	switch {
	case len(tracks) == 0 && slices.ContainsFunc(d.Tracks, onPath):
		ch.fail("the track of %s is muted or has an error", name)
	case !c.AutoKey && !keyed:
		ch.fail("%s has no key on frame %d: switch Auto-key on, or choose Key > Key Pose", name, ch.frame)
	case !value.Finite():
		ch.fail("%s cannot be posed while %s is scaled to nothing", name, kinds.BindingName(c.Binding().ID))
	}
	// A track holds its first key back to frame 0, so a first key needs a neutral one before it.
	easesIn := !earlier && ch.frame > 0 && near(c.value(kind, node), kind.Default) && (ch.starting || !near(value, kind.Default))
	start := ch.frame
	if easesIn {
		start = max(ch.frame-max(int(math.Round(d.Rate.Frames(leadInSeconds))), 1), 0)
		ch.remark(fmt.Sprintf("A first key eases in from frame %d.", start))
	}
	if len(tracks) == 0 && ch.err == nil {
		template := edit.Template{Name: trackName(kind, name), Type: kind.Type, Path: path, ValueType: kind.ValueType()}
		ch.d, ch.err = edit.AddTrack(ch.d, c.Binding().ID, template, start)
	}
	if easesIn {
		ch.setKey(path, edit.Keying{Frame: start, Value: kind.Default, Smooth: true})
	}
	ch.setKey(path, edit.Keying{Frame: ch.frame, Value: value, Smooth: c.Smooth || easesIn})
	if !slices.Contains(ch.joints, node) {
		ch.joints = append(ch.joints, node)
	}
	if c.keyed.Nodes[node] != c.final.Nodes[node] {
		ch.remark("A rig acts on top of these keys; lower its weight to see them.")
	}
}

func (ch *Change) setKey(path string, k edit.Keying) {
	if ch.err == nil {
		ch.d, _, ch.err = edit.KeyProperty(ch.d, ch.c.Binding().ID, path, k)
	}
}

var trackVerbs = map[*kinds.Track]string{kinds.JointRotation: "Rotate ", kinds.JointLocation: "Move ", kinds.JointScale: "Scale "}

func trackName(kind *kinds.Track, joint string) string { return trackVerbs[kind] + joint }
