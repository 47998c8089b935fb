package audio

import "math"

// speaker is how much of a channel goes to the left and to the right.
type speaker struct{ left, right float32 }

// Channels beside the front pair come in 3 dB lower, as ITU-R BS.775 has it. That
// leaves out the low-frequency channel, which is kept here, quietly, so that no sound is lost.
const lower = math.Sqrt2 / 2

var (
	frontLeft, frontRight = speaker{1, 0}, speaker{0, 1}
	otherLeft, otherRight = speaker{lower, 0}, speaker{0, lower}
	centre, otherCentre   = speaker{lower, lower}, speaker{0.5, 0.5}
	bass                  = speaker{0.25, 0.25}
)

// maskSpeakers gives the speaker of each bit of a WAV file's channel mask.
var maskSpeakers = [...]speaker{
	frontLeft, frontRight, centre, bass, otherLeft, otherRight, frontLeft, frontRight, otherCentre,
	otherLeft, otherRight, otherCentre, otherLeft, otherCentre, otherRight, otherLeft, otherCentre, otherRight,
}

// usualMasks serve files that give none: stereo, 3.0, quad, 5.0, 5.1, 6.1 and 7.1.
var usualMasks = map[int]uint32{2: 0x3, 3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}

func wavSpeakers(channels int, mask uint32) (speakers []speaker) {
	if mask == 0 || channels <= 2 {
		mask = usualMasks[channels]
	}
	for bit, s := range maskSpeakers {
		if mask>>bit&1 == 1 {
			speakers = append(speakers, s)
		}
	}
	return speakers
}

// downmix folds any number of channels into two. Each side's weights add up to 1 at most, so nothing clips.
type downmix []speaker

// newDownmix puts the channels that have no speaker in the middle.
func newDownmix(channels int, speakers []speaker) downmix {
	mix := make(downmix, channels)
	for c := copy(mix, speakers); c < channels; c++ {
		mix[c] = otherCentre
	}
	var left, right float32
	for _, s := range mix {
		left, right = left+s.left, right+s.right
	}
	for c, s := range mix {
		mix[c] = speaker{s.left / max(left, right), s.right / max(left, right)}
	}
	return mix
}

// stereo turns one level for each channel into a sample.
func (mix downmix) stereo(levels []float32) pair {
	var left, right float32
	for c, s := range mix {
		if level := levels[c]; !math.IsNaN(float64(level)) {
			level = min(max(level, -1), 1)
			left, right = left+level*s.left, right+level*s.right
		}
	}
	return pair{quantise(left), quantise(right)}
}
