package merge

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/kinds"
	"cueline/internal/model/timemap"
)

// played is one item of a lane, over the frames from start up to end.
type played struct {
	id, name   string
	start, end int
	// source is what a piece of the item shares with it: an animation, a text, a camera.
	source string
	// content is all that decides how it plays on a frame. Splitting the item leaves it the same.
	content string
	// trackID is the track that holds it, if any.
	trackID string
	lane    lane
}

// laneKind specifies how the items of a kind of lane share it.
type laneKind struct {
	label string
	// blends is true if overlapping items change each other, and holds if each lasts until the next, whenever that is.
	blends, holds bool
	// showing specifies how much of a new item the shots must still show.
	showing showing
}

type showing uint8

const (
	showsNothing showing = iota
	showsPart
	showsAll
)

var (
	shotLane     = &laneKind{label: "the shots"}
	clipLane     = &laneKind{label: "clips", blends: true, showing: showsPart}
	attachLane   = &laneKind{label: "attachments", holds: true}
	lineLane     = &laneKind{label: "lines", showing: showsAll}
	voiceLane    = &laneKind{label: "sounds of lines"}
	propertyLane = &laneKind{label: "tracks"}
)

// lane is a part of the scene in which items take turns or mix, such as one layer of a binding's clips.
type lane struct {
	kind      *laneKind
	bindingID string
	part      string
	onEdit    bool
}

// lanes is what a document plays.
type lanes struct {
	order []lane
	items map[lane][]played
	// byID holds the items of each family of lanes, since a clip may change layers, and a track bindings.
	byID map[lane]map[string]played
}

// family represents all the lanes that an item can move between.
func (l lane) family() lane {
	if l.kind == clipLane || l.kind == attachLane { // whose ids are their binding's own
		return lane{kind: l.kind, bindingID: l.bindingID}
	}
	return lane{kind: l.kind}
}

func (l *lanes) add(to lane, p played) {
	p.lane = to
	if l.items[to] == nil {
		l.order = append(l.order, to)
	}
	l.items[to] = append(l.items[to], p)
	if l.byID[to.family()] == nil {
		l.byID[to.family()] = map[string]played{}
	}
	l.byID[to.family()][p.id] = p
}

// lanesOf counts a shot as in the edit if its merged version is, so that picking a take and editing it are separate changes.
func lanesOf(d *doc.Document, merged map[string]*doc.Shot) *lanes {
	l := &lanes{items: map[lane][]played{}, byID: map[lane]map[string]played{}}
	for i := range d.Shots {
		if s := &d.Shots[i]; !cmp.Or(merged[s.ID], s).Disabled {
			l.addShot(s)
		}
	}
	for i := range d.Bindings {
		l.addClips(&d.Bindings[i], d.Rate)
		l.addAttachments(&d.Bindings[i])
	}
	l.addTracks(d)
	return l
}

// addShot lays a shot over the scene's frames that it shows.
func (l *lanes) addShot(s *doc.Shot) {
	span := max(s.OutFrame-s.InFrame, 1)
	speed := fmt.Sprint(float64(s.Length()) / float64(span))
	if len(s.SpeedCurve) > 0 {
		speed = fmt.Sprintf("%.6f %v", timemap.ShotSpeed(*s), s.SpeedCurve)
	}
	l.add(lane{kind: shotLane}, played{
		id: s.ID, name: fmt.Sprintf("shot %.40q through %s", cmp.Or(s.Name, s.ID), doc.BindingLabel(s.CameraBindingID)),
		start: s.InFrame, end: s.InFrame + span,
		source: s.CameraBindingID, content: s.CameraBindingID + " " + speed,
	})
}

func (l *lanes) addClips(b *doc.Binding, rate doc.FrameRate) {
	for i := range b.Clips {
		c := &b.Clips[i]
		// Where its animation would be on frame 0 is the same for all its pieces.
		origin, lapStart := c.InSeconds+c.OffsetSeconds-rate.Seconds(float64(c.StartFrame))*c.Speed, "once"
		if c.Loop {
			lapStart = fmt.Sprint(c.InSeconds)
		}
		source := fmt.Sprintf("%q %q", c.Source, c.Animation)
		l.add(lane{kind: clipLane, bindingID: b.ID, part: fmt.Sprint(c.Layer)}, played{
			id: c.ID, name: fields.Clip.Name(c), start: c.StartFrame, end: c.EndFrame, source: source,
			content: fmt.Sprintln(source, math.Round(origin*1e5)+0, lapStart, c.OutSeconds, c.Speed, c.RootMotion, c.MaskNode,
				c.Mirror, c.MatchStride),
		})
	}
}

func (l *lanes) addAttachments(b *doc.Binding) {
	attaches := slices.DeleteFunc(slices.Clone(b.Rigs), func(r doc.Rig) bool { return r.Kind != doc.RigAttach })
	slices.SortStableFunc(attaches, func(x, y doc.Rig) int { return cmp.Compare(x.StartFrame, y.StartFrame) })
	for i, r := range attaches {
		end, source := doc.MaxFrame, fmt.Sprintf("%q %q", r.TargetBindingID, r.TargetNode)
		if i+1 < len(attaches) {
			end = attaches[i+1].StartFrame
		}
		l.add(lane{kind: attachLane, bindingID: b.ID}, played{
			id: r.ID, name: fields.Rig.Name(&r), start: r.StartFrame, end: end,
			source: source, content: fmt.Sprintln(source, r.Offset, r.HolderRotation, r.KeepPose),
		})
	}
}

// addTracks adds the track that drives each property, which is the first, and the lines of those that are subtitles.
func (l *lanes) addTracks(d *doc.Document) {
	sounds := map[string][]*doc.Track{}
	for _, t := range d.Tracks {
		if t.Type == doc.TrackAudio {
			sounds[t.BindingID] = append(sounds[t.BindingID], t)
		}
	}
	taken := map[lane]bool{}
	// A muted track comes last. It drives nothing, but its lines still have to fit together for when it is unmuted.
	for _, muted := range [...]bool{false, true} {
		for _, t := range d.Tracks {
			kind, property := kinds.Of(t), lane{kind: propertyLane, bindingID: t.BindingID, part: t.Path + " " + string(t.Channel)}
			if t.Muted != muted || kind.Has(kinds.Fires) {
				continue
			}
			track := played{id: t.ID, name: fields.Track.Name(t), source: t.ID, content: t.ID, trackID: t.ID}
			if !muted && !taken[property] {
				track.end = 1
			}
			l.add(property, track)
			if kind == kinds.Subtitle && !taken[property] {
				l.addLines(t, t.OnEdit && d.HasEdit(), sounds[t.BindingID])
			}
			taken[property] = true
		}
	}
}

func (l *lanes) addLines(t *doc.Track, onEdit bool, sounds []*doc.Track) {
	for i, k := range t.Keys.All() {
		text, end := k.Value.Text(), doc.MaxFrame
		if text == "" {
			continue
		}
		if i+1 < t.Keys.Len() {
			end = t.Keys.At(i + 1).Frame
		}
		l.add(lane{kind: lineLane, bindingID: t.BindingID, onEdit: onEdit}, played{
			id: t.ID + " " + k.ID, name: "the line " + fields.Text(text).Words, start: k.Frame, end: end,
			source: text, content: text, trackID: t.ID,
		})
		for _, sound := range sounds {
			at, found := sound.Keys.Search(k.Frame)
			if !found || sound.OnEdit != t.OnEdit || sound.Keys.At(at).Value.Text() == "" {
				continue
			}
			key := sound.Keys.At(at)
			file := key.Value.Text()
			l.add(lane{kind: voiceLane, bindingID: t.BindingID, onEdit: onEdit}, played{
				id: sound.ID + " " + key.ID, name: fmt.Sprintf("%.80q with its subtitle", file), start: k.Frame, end: k.Frame + 1,
				source: file, content: file, trackID: sound.ID,
			})
		}
	}
}
