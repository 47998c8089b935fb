package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/override"
	"cueline/internal/model/refs"
	"cueline/internal/rigs"
)

// problems gathers what is wrong with one thing, each as the end of a sentence about it.
type problems []string

func (f *problems) unless(sound bool, format string, args ...any) {
	if !sound {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

// within checks a number; one that is not finite is never within bounds.
func (f *problems) within(name string, n, least, most float64) {
	switch {
	case n >= least && n <= most && !math.IsInf(n, 0):
	case math.IsInf(least, 0):
		f.unless(false, "has %s %g. Make it a finite number", name, n)
	case math.IsInf(most, 0):
		f.unless(false, "has %s %g. Make it %g or more", name, n, least)
	default:
		f.unless(false, "has %s %g. Keep it from %g to %g", name, n, least, most)
	}
}

func (f *problems) notNegative(name string, n float64) { f.within(name, n, 0, math.Inf(1)) }

func (f *problems) uniqueID(id string, seen map[string]bool) {
	f.unless(id != "", "has no id. Give it one")
	f.unless(id == "" || !seen[id], "has the id of an earlier one. Rename or delete it")
	seen[id] = true
}

func knownName[E ~string](f *problems, what string, name E, known []E) {
	f.unless(name == "" || slices.Contains(known, name), "has the unknown %s %q. Choose one of %v", what, name, known)
}

func (v *validation) addProblems(subject Issue, t IssueType, name string, found problems) {
	for _, problem := range found {
		v.add(subject, t, name+" "+problem+".")
	}
}

func (v *validation) checkSettings() {
	var f problems
	export := v.doc.Export
	f.notNegative("the aspect ratio", v.doc.AspectRatio)
	f.notNegative("blendOutFrames", float64(v.doc.BlendOutFrames))
	knownName(&f, "export space", export.Space, doc.Spaces())
	f.within("the export tolerance", export.Tolerance.Share.Or(0), 0, 1)
	f.notNegative("the export's maxDistance", export.Tolerance.MaxDistance.Or(0))
	f.notNegative("the export's maxAngle", export.Tolerance.MaxAngle.Or(0))
	f.within("the export's oversample", float64(cmp.Or(export.Oversample, 1)), 1,
		float64(max(1, doc.MaxFrame/max(1, v.doc.Duration, v.editLength))))
	v.addProblems(Issue{}, InvalidSetting, "The sequence", f)
}

// checkStaging checks what bindings hold for the viewport. It needs all of their ids.
func (v *validation) checkStaging() {
	loops := refs.Loops(v.doc, refs.Bindings)
	for i := range v.doc.Bindings {
		b := &v.doc.Bindings[i]
		subject := Issue{BindingID: b.ID, Place: Place{Part: PartBinding, Index: i}}
		for r := range refs.OfBinding(*b, refs.Bindings&^refs.Override) {
			if _, known := v.bindings[r.To]; known || !v.usesScenes() {
				continue
			}
			switch user := subject; r.Role {
			case refs.Focus:
				v.add(user, InvalidSetting, fmt.Sprintf("Camera %q focuses on %q, which does not exist. Choose another, or none.", b.ID, r.To))
			case refs.Parent:
				v.add(user, UnknownParent,
					fmt.Sprintf("Binding %q has the parent %q, which does not exist. Choose another, or none.", b.ID, r.To))
			default:
				user.Place.Key = r.Item
				use := "has the target"
				if slices.Contains(b.Rigs[r.Item].Subjects, r.To) {
					use = "has the subject"
				} else if b.Rigs[r.Item].FaceBindingID == r.To {
					use = "ends facing"
				}
				v.add(user, UnknownRigTarget,
					fmt.Sprintf("Rig %q of %q %s %q, which does not exist. Choose another.", r.ItemID, b.ID, use, r.To))
			}
		}
		if loops[b.ID] && v.usesScenes() {
			v.add(subject, BindingLoop,
				fmt.Sprintf("Binding %q depends on itself, through parents or the targets of rigs. Change one of them.", b.ID))
		}
		if b.StandIn != "" || b.Lens != nil {
			v.addProblems(subject, InvalidSetting, fmt.Sprintf("Binding %q", b.ID), lookProblems(b))
		}
		if b.Overrides != nil {
			f := append(overrideProblems(b.Overrides, override.OfRest, b, nil), v.unknownParts(b.Overrides)...)
			v.addProblems(subject, InvalidOverride, fmt.Sprintf("The rest pose of %q", b.ID), f)
		}
		if len(b.Clips)+len(b.Rigs) > 0 {
			v.checkClips(subject, b)
			v.checkRigs(subject, b)
		}
	}
}

func lookProblems(b *doc.Binding) (f problems) {
	knownName(&f, "stand-in", b.StandIn, doc.StandIns())
	if lens := b.Lens; lens != nil {
		f.notNegative("the aspect ratio", lens.AspectRatio)
		f.notNegative("the near plane", lens.Near)
		f.unless(lens.Far == 0 || lens.Far > lens.Near, "has its far plane at %g cm. Put it beyond the near plane", lens.Far)
	}
	return f
}

func (v *validation) checkClips(subject Issue, b *doc.Binding) {
	ids, crowded := map[string]bool{}, thirdClips(b.Clips)
	for i, c := range b.Clips {
		var f problems
		f.uniqueID(c.ID, ids)
		f = append(f, clipProblems(&b.Clips[i])...)
		f.unless(!crowded[i], "starts on frame %d, while two others play on layer %d. Move it, or give it another layer", c.StartFrame,
			c.Layer)
		subject.Place.Key = i
		v.addProblems(subject, InvalidClip, fmt.Sprintf("Clip %q of %q", c.ID, b.ID), f)
		if c.Overrides != nil {
			f = append(overrideProblems(c.Overrides, override.OfClip, &b.Clips[i], clipProblems), v.unknownParts(c.Overrides)...)
			v.addProblems(subject, InvalidOverride, fmt.Sprintf("Clip %q of %q", c.ID, b.ID), f)
		}
		v.checkUnknown(subject, c.Unknown...)
	}
}

func clipProblems(c *doc.Clip) (f problems) {
	f.unless(c.Animation != "", "names no animation. Choose one")
	f.unless(c.EndFrame > c.StartFrame, "starts on frame %d and ends on %d. Put its end after its start", c.StartFrame, c.EndFrame)
	f.notNegative("inSeconds", c.InSeconds)
	f.unless(!c.OutSeconds.Set || c.OutSeconds.Value > c.InSeconds,
		"is trimmed to %g..%g s. Put its out after its in", c.InSeconds, c.OutSeconds.Value)
	f.notNegative("offsetSeconds", c.OffsetSeconds)
	f.notNegative("the speed", c.Speed)
	f.notNegative("the layer", float64(c.Layer))
	f.notNegative("fadeFrames", float64(c.FadeFrames))
	for _, ramp := range [...]*doc.Ramp{c.CrossFade, c.FadeIn, c.FadeOut} {
		if ramp != nil {
			f.within("a partial fade of", ramp.To-ramp.From, math.Inf(-1), math.Inf(1))
		}
	}
	knownName(&f, "root motion", c.RootMotion, doc.RootMotions())
	return f
}

// thirdClips marks the clips that start while two others of their layer play.
func thirdClips(clips []doc.Clip) []bool {
	order := make([]int, len(clips))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(clips[a].StartFrame, clips[b].StartFrame) })
	third, lastEnds := make([]bool, len(clips)), map[int][]int{} // the two latest ends of each layer, in order
	for _, i := range order {
		if c := clips[i]; c.EndFrame > c.StartFrame {
			ends := lastEnds[c.Layer]
			third[i] = len(ends) == 2 && ends[0] > c.StartFrame
			ends = append(ends, c.EndFrame)
			slices.Sort(ends)
			lastEnds[c.Layer] = ends[max(len(ends)-2, 0):]
		}
	}
	return third
}

func (v *validation) checkRigs(subject Issue, b *doc.Binding) {
	ids := map[string]bool{}
	for i := range b.Rigs {
		var f problems
		r := &b.Rigs[i]
		f.uniqueID(r.ID, ids)
		f = append(f, rigProblems(r)...)
		f.unless(r.FaceBindingID == "" || r.FaceBindingID != b.ID, "ends facing its own binding. Choose another, or none")
		subject.Place.Key = i
		v.addProblems(subject, InvalidRig, fmt.Sprintf("Rig %q of %q", r.ID, b.ID), f)
		if r.Overrides != nil {
			f = append(overrideProblems(r.Overrides, override.OfRig, r, rigProblems), v.unknownParts(r.Overrides)...)
			v.addProblems(subject, InvalidOverride, fmt.Sprintf("Rig %q of %q", r.ID, b.ID), f)
		}
		v.checkUnknown(subject, r.Unknown...)
	}
}

func rigProblems(r *doc.Rig) (f problems) {
	kind := rigs.Of(r.Kind)
	f.unless(r.Kind != "", "has no kind. Choose one of %v", rigs.Names())
	knownName(&f, "kind", r.Kind, rigs.Names())
	f.unless(kind.Target != rigs.NeedsTarget || r.TargetBindingID != "", "has no target. Choose a binding")
	f.unless(!kind.HasSubjects || len(r.Subjects) > 0 && !slices.Contains(r.Subjects, ""), "lacks a subject. Choose a binding")
	f.unless(!kind.HasSubjects || !r.OverShoulder || r.TargetBindingID != "", "has no shoulder to look over. Choose a partner")
	knownName(&f, "shot size", r.ShotSize, doc.ShotSizes())
	f.unless(kind.Node != rigs.NeedsNode || r.Node != "", "has no node. Choose one, such as @rightHand")
	f.notNegative("blendFrames", float64(r.BlendFrames))
	f.unless(len(r.Points) >= kind.MinPoints, "needs %d points or more, and has %d. Add some", kind.MinPoints, len(r.Points))
	for _, number := range kind.Numbers {
		f.within(number.Member, number.Get(r), number.Min, number.Max)
	}
	return f
}
