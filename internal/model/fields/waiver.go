package fields

import "cueline/doc"

// Casting lists the members of one choice of a waiver's cast.
var Casting = []Field[doc.Casting]{
	plain("bindingId", "binding", func(c *doc.Casting) *string { return &c.BindingID }, Text).always(),
	plain("characterId", "character", func(c *doc.Casting) *string { return &c.CharacterID }, Text).always(),
}

// Waiver describes the waivers of findings.
var Waiver = &Kind[doc.Waiver]{
	Part: "waiver", Noun: "waiver", IDMember: "waiverId",
	ID:    func(w *doc.Waiver) string { return w.ID },
	SetID: func(w *doc.Waiver, id string) { w.ID = id },
	Title: func(w *doc.Waiver) string { return w.Type },
	Fields: []Field[doc.Waiver]{
		plain("type", "type", func(w *doc.Waiver) *string { return &w.Type }, Text).always(),
		plain("shotId", "shot", func(w *doc.Waiver) *string { return &w.ShotID }, Text),
		plain("bindingId", "subject", func(w *doc.Waiver) *string { return &w.BindingID }, Text),
		plain("otherBindingId", "other binding", func(w *doc.Waiver) *string { return &w.OtherBindingID }, Text),
		plain("itemId", "item", func(w *doc.Waiver) *string { return &w.ItemID }, Text),
		list("cast", "cast", func(w *doc.Waiver) *[]doc.Casting { return &w.Cast },
			func(c doc.Casting) Value { return bracketed(Casting, &c) }),
		plain("bMirrored", "mirrored", func(w *doc.Waiver) *doc.Optional[bool] { return &w.Mirrored }, maybe(flag)),
		list("languages", "languages", func(w *doc.Waiver) *[]string { return &w.Languages }, Text),
		plain("amount", "amount", func(w *doc.Waiver) *float64 { return &w.Amount }, number).always(),
		plain("reason", "reason", func(w *doc.Waiver) *string { return &w.Reason }, Text).always(),
	},
	Unknown:    func(w *doc.Waiver) []doc.Member { return w.Unknown },
	SetUnknown: func(w *doc.Waiver, list []doc.Member) { w.Unknown = list },
}
