package edit

import (
	"fmt"
	"regexp"
	"slices"

	"cueline/doc"
	"cueline/internal/model/query"
)

// takesOf returns copies of the shots first..end, each with its takes after it.
func takesOf(d *doc.Document, first, end int) (all [][]doc.Shot) {
	var leading []doc.Shot
	for _, s := range d.Shots[first:end] {
		switch {
		case !s.Disabled:
			all, leading = append(all, append([]doc.Shot{s}, leading...)), nil
		case all == nil:
			leading = append(leading, s)
		default:
			all[len(all)-1] = append(all[len(all)-1], s)
		}
	}
	if leading != nil {
		return [][]doc.Shot{leading}
	}
	return all
}

var takeNumber = regexp.MustCompile(` Take \d+$`)

// AddTake puts a copy of shot i, through a camera, in its place. The shot is kept as an alternative take.
func AddTake(d *doc.Document, i int, camera string) (*doc.Document, error) {
	if !slices.Contains(query.Cameras(d), camera) {
		return nil, ErrNoCamera
	}
	old, take, names := d.Shots[i], d.Shots[i], newShotNamer(d).names
	take.ID, take.CameraBindingID, take.Name, take.Disabled = doc.NewID(), camera, old.Label(), false
	for n := 2; names[take.Name]; n++ {
		take.Name = fmt.Sprintf("%s Take %d", takeNumber.ReplaceAllString(old.Label(), ""), n)
	}
	old.Disabled = true
	return spliceShots(d, i, i+1, take, old)
}

// UseTake puts the disabled shot i in the edit, in place of the shot of which it is a take.
func UseTake(d *doc.Document, i int) (*doc.Document, error) {
	first, end := query.Takes(d, i)
	takes, take := slices.Clone(d.Shots[first:end]), i-first
	if !takes[take].Disabled {
		return d, nil
	}
	takes[take].Disabled = false
	if used := slices.IndexFunc(d.Shots[first:end], func(s doc.Shot) bool { return !s.Disabled }); used >= 0 {
		takes[used].Disabled = true
		takes[used], takes[take] = takes[take], takes[used]
	}
	return spliceShots(d, first, end, takes...)
}

// SetShotDisabled takes shot i out of the edit and keeps it, or puts it back as a shot of its own.
func SetShotDisabled(d *doc.Document, i int, disabled bool) (*doc.Document, error) {
	s := d.Shots[i]
	if s.Disabled == disabled {
		return d, nil
	}
	s.Disabled = disabled
	return SetShot(d, i, s)
}
