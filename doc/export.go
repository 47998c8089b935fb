package doc

// Space specifies whether an export bakes parents and rest poses. The empty Space is SpaceWorld.
type Space string

// The spaces.
const (
	SpaceLocal Space = "local"
	SpaceWorld Space = "world"
)

// Spaces lists them both.
func Spaces() []Space { return []Space{SpaceLocal, SpaceWorld} }

// Tolerance is the largest error that a fitted curve may have. With
// nothing set it is 0.1 % of a channel's range, and at most 0.1 cm and 0.1°.
type Tolerance struct {
	// Share is a fraction of each channel's range.
	Share Optional[float64]
	// MaxDistance caps a location's error in centimetres, and MaxAngle an angle's in degrees.
	MaxDistance, MaxAngle Optional[float64]
}

// ExportSettings are the choices that a sequence keeps for its export.
type ExportSettings struct {
	Space     Space
	Tolerance Tolerance
	// Oversample fixes the number of ticks in a frame. With 0, export picks the smallest that holds the tolerance.
	Oversample int
}

// Variant says in an export which cast, side and language it has.
type Variant struct {
	// Cast gives the character that plays a binding, by their ids. The other bindings are as authored.
	Cast     map[string]string `json:"cast,omitempty"`
	Mirrored bool              `json:"bMirrored"`
	// Language is empty for the sequence's own.
	Language string `json:"language,omitempty"`
}

// ManifestMember is the top-level member in which an export tells a game what its tracks do not.
const ManifestMember = "manifest"

// IsManifest reports whether a member of a file's outer object is an export's manifest.
func (m Member) IsManifest() bool { return m.In == "" && m.Name == ManifestMember }
