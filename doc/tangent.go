package doc

// TangentMode specifies how a key's handles are placed on one channel.
type TangentMode uint8

// The tangent modes.
const (
	// TangentAuto follows the line between the neighbouring keys, and may overshoot.
	TangentAuto TangentMode = iota
	// TangentClamped is TangentAuto, flattened so that the curve stays between its keys.
	TangentClamped
	// TangentFlat is level.
	TangentFlat
	// TangentLinear points each handle at the neighbouring key.
	TangentLinear
	// TangentAligned keeps two placed handles on one line.
	TangentAligned
	// TangentBroken leaves two placed handles independent.
	TangentBroken
)

var tangentModeNames = [...]string{"Auto", "AutoClamped", "Flat", "Linear", "Aligned", "Broken"}

// TangentModes lists the modes.
func TangentModes() []TangentMode {
	return []TangentMode{TangentAuto, TangentClamped, TangentFlat, TangentLinear, TangentAligned, TangentBroken}
}

// String returns the mode's name as files hold it.
func (m TangentMode) String() string { return tangentModeNames[m] }

// Handle is a Bezier control point, measured from its key. Time is a fraction of
// the handle's segment rather than frames, so stretching a segment keeps its
// shape with no change to the handles.
type Handle struct {
	Time  float64
	Value float64
}

// Tangent holds a key's two handles on one channel.
type Tangent struct {
	Mode TangentMode
	// Held is true if In and Out are used as stored, whatever the mode. Retiming and
	// inserting set it to keep a shape; editing the key clears it.
	Held    bool
	In, Out Handle
}

// Tangents frees a key from its spec, channel by channel, on either side. A
// segment with a free end is a Bezier curve for each channel, whose other end
// still follows the spec. Under a Step or CustomCurve spec, tangents do nothing.
type Tangents struct {
	In, Out  bool
	Channels [MaxChannels]Tangent
}

// CurveSlice marks a segment as the part From..To of its spec's custom curve,
// as splitting or reversing leaves it. The segment is the straight line between
// its keys, plus Amplitude times the curve's distance from its own chord. That
// holds even where the two keys are equal, as between two bounces.
type CurveSlice struct {
	From, To  float64
	Amplitude Channels
}
