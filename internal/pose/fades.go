package pose

import "cueline/doc"

// Fades returns the progress of clip i's cross-fade from the clip before it, its fade in and its fade out,
// over the clip's length. A fade that it does not have is complete throughout.
func (l *Layer) Fades(i int) (cross, in, out doc.Ramp) {
	c, complete := l.Clips[i], doc.Ramp{From: 1, To: 1}
	length := float64(c.EndFrame - c.StartFrame)
	cross, in, out = complete, complete, complete
	if from := l.FadesFrom(i); from != None {
		overlap := min(l.Clips[from].EndFrame, c.EndFrame) - c.StartFrame
		cross = c.CrossFade.Or(doc.Ramp{To: length / float64(overlap)})
	}
	if l.holds() {
		return cross, in, out
	}
	if c.FadeFrames > 0 && l.fades[i][0] {
		in = doc.Ramp{To: length / float64(c.FadeFrames)}
	}
	if c.FadeFrames > 0 && l.fades[i][1] {
		out = doc.Ramp{From: length / float64(c.FadeFrames)}
	}
	return cross, c.FadeIn.Or(in), c.FadeOut.Or(out)
}

// FadesFrom returns the clip that clip i cross-fades from, or None.
func (l *Layer) FadesFrom(i int) int {
	if i > 0 && l.Clips[l.longest[i-1]].EndFrame > l.Clips[i].StartFrame {
		return l.longest[i-1]
	}
	return None
}

// progress returns how far a fade of c has come on a frame: by its ramp, or with none as usual.
func progress(c *doc.Clip, ramp *doc.Ramp, frame, usual float64) float64 {
	if ramp == nil {
		return usual
	}
	return ramp.At((frame - float64(c.StartFrame)) / float64(c.EndFrame-c.StartFrame))
}

// partialFadeEnds returns the frames on either side of where each partial fade of c is complete.
func partialFadeEnds(c *doc.Clip) (frames []int) {
	for _, ramp := range [...]*doc.Ramp{c.CrossFade, c.FadeIn, c.FadeOut} {
		if ramp != nil && min(ramp.From, ramp.To) < 1 && max(ramp.From, ramp.To) > 1 {
			frame := c.StartFrame + int(float64(c.EndFrame-c.StartFrame)*(1-ramp.From)/(ramp.To-ramp.From))
			frames = append(frames, frame, frame+1)
		}
	}
	return frames
}
