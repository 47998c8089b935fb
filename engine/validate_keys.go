package engine

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
)

// keyFindings is the result of checking one track's keys. It does not depend on
// the track's position, so reports share it.
type keyFindings struct {
	issues  []Issue
	tally   tally
	reach   int            // the latest frame
	unknown []unknownOnKey // the first use of each unknown name
}

type unknownOnKey struct {
	member doc.Member
	key    int
	keyID  string
}

type keyCheck struct {
	doc      *doc.Document
	resolver *Resolver
	track    *doc.Track
	findings keyFindings

	index    int
	key      *doc.Keyframe
	previous *doc.Keyframe
	typed    *doc.Keyframe // the last key before this one that had a type
	goodSpec string        // the last interpolation id that raised nothing
	frames   map[int]bool  // nil while frames only rise, which needs no set
	names    map[string]bool
}

func checkKeys(d *doc.Document, resolver *Resolver, t *doc.Track) keyFindings {
	c := keyCheck{doc: d, resolver: resolver, track: t}
	ids := newIDSet(t.Keys.Len())
	for c.index, c.key = range t.Keys.All() {
		c.checkID(ids)
		c.checkFrame()
		c.checkValue()
		c.checkSpec()
		if c.key.Extra != nil {
			c.checkExtra()
		}
		c.previous = c.key
	}
	c.findings.tally = countIssues(c.findings.issues)
	return c.findings
}

func (f *keyFindings) empty() bool { return f.issues == nil && f.unknown == nil }

// recheckKeys is checkKeys for an edit of keys that raised nothing. If the keys that changed
// bring no new id, and raise nothing among their neighbours, the others need no look.
func recheckKeys(d *doc.Document, resolver *Resolver, t *doc.Track, earlier *known) keyFindings {
	clean := earlier.clean
	leading, trailing := earlier.common(t.Keys, clean)
	if leading+trailing <= t.Keys.Len()/2 {
		return checkKeys(d, resolver, t)
	}
	around := func(keys doc.Keys) (part []doc.Keyframe) {
		for i := max(leading-1, 0); i < min(keys.Len()-trailing+1, keys.Len()); i++ {
			part = append(part, keys.At(i))
		}
		return part
	}
	ids, changed := map[string]bool{}, around(t.Keys)
	for _, k := range around(clean) {
		ids[k.ID] = true
	}
	findings := checkKeys(d, resolver, t.WithKeys(doc.NewKeys(changed...)))
	if !findings.empty() || slices.ContainsFunc(changed, func(k doc.Keyframe) bool { return !ids[k.ID] }) {
		return checkKeys(d, resolver, t)
	}
	return keyFindings{reach: t.Keys.At(t.Keys.Len() - 1).Frame}
}

func keyIssue(t *doc.Track, track, key int, keyID string) Issue {
	return Issue{TrackID: t.ID, BindingID: t.BindingID, KeyframeID: keyID, Place: Place{PartKey, track, key}}
}

func (c *keyCheck) add(t IssueType, predicate string) {
	issue := keyIssue(c.track, 0, c.index, c.key.ID)
	issue.Type, issue.Message = t, fmt.Sprintf("The key on frame %d of %s %s", c.key.Frame, trackName(c.track), predicate)
	c.findings.issues = append(c.findings.issues, issue)
}

func (c *keyCheck) checkID(ids *idSet) {
	switch earlier, seen := ids.add(c.key.ID); {
	case c.key.ID == "":
		c.add(InvalidKeyframeID, "has no id. Give it a new one.")
	case seen && earlier == c.key.ID:
		c.add(InvalidKeyframeID, fmt.Sprintf("repeats the id %q. Give it a new one.", earlier))
	case seen:
		c.add(IDsDifferOnlyByCase, fmt.Sprintf("has the id %q, which differs from %q only by case. Give it a new one.", c.key.ID, earlier))
	}
}

func (c *keyCheck) checkFrame() {
	frame := c.key.Frame
	c.findings.reach = max(c.findings.reach, frame)
	if duration := c.doc.Duration; duration > 0 && frame < 0 {
		c.add(FrameOutOfRange, "is before frame 0. Move it later.")
	} else if duration > 0 && frame > duration && !c.track.OnEdit {
		c.add(FrameOutOfRange, fmt.Sprintf("is past the end, frame %d. Move it, or extend the duration.", duration))
	}
	if c.previous == nil || c.frames == nil && frame > c.previous.Frame {
		return
	}
	if c.frames == nil {
		c.frames = map[int]bool{}
		for i, k := range c.track.Keys.All() {
			if i == c.index {
				break
			}
			c.frames[k.Frame] = true
		}
	}
	if c.frames[frame] {
		c.add(DuplicateFrame, "shares that frame with an earlier key. Move or delete one of them.")
	}
	c.frames[frame] = true
	if frame < c.previous.Frame {
		c.add(UnsortedFrames, fmt.Sprintf("is listed after frame %d. Sort the track's keys.", c.previous.Frame))
	}
}

func (c *keyCheck) checkValue() {
	value := c.key.Value
	if value.Type() == doc.Untyped {
		c.add(UntypedValue, "has no known value type, or no value of that type. Give it a value.")
		return
	}
	before := c.typed
	c.typed = c.key
	switch {
	case before == nil || before != c.previous:
	case before.Value.Type() != value.Type():
		c.add(MismatchedValueTypes,
			fmt.Sprintf("is a %s, but the key before it is a %s. Give them one type.", value.Type(), before.Value.Type()))
	case value.Type() == doc.TypeRotator:
		for axis, to := range value.Channels() {
			if from := before.Value.Channels()[axis]; IsRotationFlip(from, to) {
				c.add(RotationFlip, fmt.Sprintf("turns %s the long way, from %g° to %g°. Unwind it if the short way was meant.",
					doc.TypeRotator.ChannelName(axis), from, to))
				break
			}
		}
	}
}

// IsRotationFlip reports whether an axis turns more than 180° and less than 360°.
func IsRotationFlip(from, to float64) bool {
	turn := math.Abs(to - from)
	return turn > 180 && turn < 360
}

func (c *keyCheck) checkSpec() {
	id := c.key.InterpolationID
	if id == "" || id == c.goodSpec {
		return
	}
	switch entry := c.resolver.byID[id]; {
	case entry == nil && isNone(id), entry != nil && isNone(entry.spec.Path):
		c.goodSpec = id
	case entry == nil:
		c.add(UnknownInterpolationID, fmt.Sprintf("names the spec %q, which does not exist. Choose another, or add it.", id))
	case entry.spec.Path != "" && entry.spec.Path != c.track.Path:
		c.add(InterpolationPathMismatch, fmt.Sprintf(
			"names the spec %q, made for %s. Export copies it for this track; or choose another.", id, entry.spec.Path))
	default:
		c.goodSpec = id
	}
}

func (c *keyCheck) checkExtra() {
	extra, rate := c.key.Extra, c.doc.Rate
	if extra.HasSeconds && rate.Valid() && SecondsDisagree(rate, c.key.Frame, extra.Seconds) {
		c.add(TimeFrameMismatch, fmt.Sprintf("is stored at %g s, but that frame is %.6g s. The frame decides; recompute the time.",
			extra.Seconds, c.key.Seconds(rate)))
	}
	c.checkTrim(extra.Trim)
	c.checkOverrides()
	for _, m := range extra.Unknown {
		if _, exported := m.Parameters(); !exported && !c.names[m.Name] {
			if c.names == nil {
				c.names = map[string]bool{}
			}
			c.names[m.Name] = true
			c.findings.unknown = append(c.findings.unknown, unknownOnKey{m, c.index, c.key.ID})
		}
	}
}

// SecondsDisagree reports whether a stored time is over half a frame from its frame.
func SecondsDisagree(rate doc.FrameRate, frame int, seconds float64) bool {
	return math.Abs(rate.Frames(seconds)-float64(frame)) > 0.5+wholeFrameReach
}
