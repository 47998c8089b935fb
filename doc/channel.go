package doc

// Channel names the one number of a Vector or Rotator property that a Float
// track drives. The empty Channel is a track of whole values.
type Channel string

// The channels.
const (
	ChannelX     Channel = "x"
	ChannelY     Channel = "y"
	ChannelZ     Channel = "z"
	ChannelPitch Channel = "pitch"
	ChannelYaw   Channel = "yaw"
	ChannelRoll  Channel = "roll"
)

// ChannelsOf lists the channels of a Vector or a Rotator, in order; other types have none.
func ChannelsOf(t ValueType) []Channel {
	switch t {
	case TypeVector:
		return []Channel{ChannelX, ChannelY, ChannelZ}
	case TypeRotator:
		return []Channel{ChannelPitch, ChannelYaw, ChannelRoll}
	default:
		return nil
	}
}

// Place returns the type that c is part of and its position there, or Untyped if c is no channel.
func (c Channel) Place() (whole ValueType, index int) {
	for _, whole := range [...]ValueType{TypeVector, TypeRotator} {
		for index, known := range ChannelsOf(whole) {
			if c == known {
				return whole, index
			}
		}
	}
	return Untyped, 0
}

// Extrapolation is what a curve does outside its keys.
type Extrapolation uint8

// The extrapolations.
const (
	ExtrapolateHold Extrapolation = iota
	ExtrapolateCycle
	ExtrapolateCycleWithOffset
	ExtrapolateOscillate
	ExtrapolateLinear
)

var extrapolationNames = [...]string{"Hold", "Cycle", "CycleWithOffset", "Oscillate", "Linear"}

// Extrapolations lists them all.
func Extrapolations() []Extrapolation {
	return []Extrapolation{ExtrapolateHold, ExtrapolateCycle, ExtrapolateCycleWithOffset, ExtrapolateOscillate, ExtrapolateLinear}
}

// String returns the name that files hold.
func (e Extrapolation) String() string { return extrapolationNames[e] }

// Cycles reports whether t repeats from its start on either side of its keys, so that its last key leads into its first.
func (t *Track) Cycles() bool {
	repeats := func(e Extrapolation) bool { return e == ExtrapolateCycle || e == ExtrapolateCycleWithOffset }
	return repeats(t.Before) || repeats(t.After)
}
