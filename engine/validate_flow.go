package engine

import (
	"fmt"

	"cueline/doc"
)

// checkMarker checks a marker that playback acts on. Any other may be anywhere.
func (v *validation) checkMarker(i int, m doc.Marker) {
	if m.Kind == "" {
		return
	}
	var f problems
	knownName(&f, "kind", m.Kind, doc.MarkerKinds())
	f.unless(m.Frame >= 0, "is before frame 0, so playback never reaches it. Move it later")
	f.unless(m.Frame <= v.doc.Duration || v.doc.Duration <= 0,
		"is past the end, frame %d, so playback never reaches it. Move it, or extend the duration", v.doc.Duration)
	f.notNegative("loopFrames", float64(m.LoopFrames))
	subject := Issue{Place: Place{Part: PartSequence, Index: i}}
	v.addProblems(subject, InvalidMarker, fmt.Sprintf("The marker %q on frame %d", m.Name, m.Frame), f)
}

func (c *keyCheck) checkTrim(trim doc.Trim) {
	switch out := trim.OutSeconds; {
	case trim.InSeconds < 0:
		c.add(InvalidTrim, fmt.Sprintf("starts its sound at %g s. Make inSeconds 0 or more.", trim.InSeconds))
	case out.Set && out.Value <= trim.InSeconds:
		c.add(InvalidTrim, fmt.Sprintf("plays its sound from %g s to %g s. Make outSeconds the later one.", trim.InSeconds, out.Value))
	}
}
