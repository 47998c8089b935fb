package doc

// Waiver accepts one finding of the check, in some variants and up to some amount.
type Waiver struct {
	ID string
	// Type is the finding's, such as "Occluded".
	Type string
	// ShotID is empty for a scene with no shots, and for a finding about a line.
	ShotID string
	// BindingID is the finding's subject, and OtherBindingID the second binding in it, if any.
	BindingID, OtherBindingID string
	// ItemID is the subject's rig, foot or key that the finding is about, if any.
	ItemID string

	// Cast limits the waiver to variants in which each binding that it names has one of the characters that it gives.
	Cast []Casting
	// Mirrored limits it to one side, and Languages to those languages.
	Mirrored  Optional[bool]
	Languages []string

	// Amount is the largest that is accepted, in the finding's unit. Past it the waiver lapses.
	Amount  float64
	Reason  string
	Unknown []Member
}

// Casting gives a binding to a character of the project. An empty CharacterID leaves it as authored.
type Casting struct{ BindingID, CharacterID string }
