package words

import (
	"cmp"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// Deviation says what a time edit has changed in d, by names where the command line gives ids.
func Deviation(d *doc.Document, changed edit.Deviation) string {
	if i := d.TrackIndex(changed.TrackID); changed.TrackID != "" && i >= 0 {
		changed.TrackID = trackAlone(d.Tracks[i])
	}
	if i := d.BindingIndex(changed.BindingID); i >= 0 {
		for _, clip := range d.Bindings[i].Clips {
			if clip.ID == changed.ClipID {
				changed.ClipID = cmp.Or(clip.Animation, clip.ID)
				break
			}
		}
		for _, rig := range d.Bindings[i].Rigs {
			if kind := rigs.Of(rig.Kind); rig.ID == changed.RigID && kind != nil {
				changed.RigID = cmp.Or(kind.Label, rig.ID)
				break
			}
		}
	}
	changed.BindingID = kinds.BindingName(changed.BindingID)
	return Sentence(changed.String())
}
