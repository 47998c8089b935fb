package rows

import (
	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
)

// Height is the height of a row.
const Height = 22

// Kind is what a row represents.
type Kind uint8

// The kinds of row.
const (
	// Binding heads its properties, and then the bindings whose parent it is.
	Binding Kind = iota
	// Property is one track, or the channel tracks of one binding and path.
	Property
	// Channel is one number of a Vector or Rotator property, which may have no track.
	Channel
	// Clips is one layer of a binding's clips. It has no tracks.
	Clips
	// Attaches is the holders of a binding. It has no tracks.
	Attaches
)

// AttachesName is what an Attaches row is called.
const AttachesName = "Held by"

// HasKeys reports whether rows of this kind show keys, and not blocks alone.
func (k Kind) HasKeys() bool { return k < Clips }

// Key names a row through edits, and through a property being split or joined.
type Key struct {
	Kind            Kind
	bindingID, path string
	// duplicate counts the rows above that have the same name, as a file with errors may.
	duplicate int
	// Channel is the position of a Channel row in its property's value.
	Channel int
	// Layer is that of a Clips row.
	Layer int
}

// Row is a line of the track list and of the dope sheet.
type Row struct {
	Key
	// Binding is a position, or None for the tracks whose binding does not exist.
	Binding int
	// Tracks holds the positions of those whose keys the row shows. A collapsed binding shows its descendants' too.
	Tracks []int
	// Members holds all the tracks of the row's property, or of its binding alone.
	Members []int
	// Whole is Vector or Rotator for a property that has channels, and for those channels.
	Whole doc.ValueType
	// Split says that each channel of the property is a track of its own.
	Split bool
	// Depth is how many ancestors of the row's binding are above it.
	Depth int
	// Expandable says that there are rows within this one, and Open that they are listed.
	Expandable, Expanded bool
}

// ChannelName returns the name of a Channel row.
func (r Row) ChannelName() string { return words.Channel(r.path, r.Whole, r.Channel) }

// Track returns the position of the one track whose keys a row shows, or None for a summary or an absent channel.
func (r Row) Track() int {
	if r.Kind == Binding || len(r.Tracks) != 1 {
		return session.None
	}
	return r.Tracks[0]
}

// Summarises reports whether the row's keys are those of the rows listed within it.
func (r Row) Summarises() bool { return r.Expanded && (r.Kind == Binding || r.Split) }
