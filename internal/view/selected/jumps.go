package selected

import (
	"math"

	"cueline/doc"
)

// Jumping returns the ids of the keys' tracks whose property moves by more than that, on any channel, into one of the keys.
func Jumping(d *doc.Document, keys doc.KeySet, most float64) map[string]bool {
	properties, ids := map[[2]string]bool{}, map[string]bool{}
	for _, t := range d.Tracks {
		for i := 1; keys[t.ID] != nil && i < t.Keys.Len(); i++ {
			from, to := t.Keys.At(i-1).Value.Channels(), t.Keys.At(i).Value.Channels()
			if keys[t.ID][t.Keys.At(i).ID] && max(math.Abs(to[0]-from[0]), math.Abs(to[1]-from[1]), math.Abs(to[2]-from[2])) > most {
				properties[[2]string{t.BindingID, t.Path}] = true
				break
			}
		}
	}
	for _, t := range d.Tracks {
		ids[t.ID] = properties[[2]string{t.BindingID, t.Path}]
	}
	return ids
}
