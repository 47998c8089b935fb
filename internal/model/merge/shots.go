package merge

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/query"
	"cueline/internal/model/timemap"
)

func shotsInEdit(d *doc.Document) []doc.Shot {
	return slices.DeleteFunc(slices.Clone(d.Shots), func(s doc.Shot) bool { return s.Disabled })
}

func shotsByID(shots []doc.Shot) map[string]*doc.Shot {
	byID := make(map[string]*doc.Shot, len(shots))
	for i := range shots {
		byID[shots[i].ID] = &shots[i]
	}
	return byID
}

func (m *merger) sayOfShot(s *doc.Shot, format string, args ...any) {
	m.conflicts = append(m.conflicts, Conflict{
		Type: PlaysDifferently, Part: fields.Shot.Part, ID: s.ID, Frame: s.InFrame,
		Message: fields.Shot.Name(s) + ": " + fmt.Sprintf(format, args...),
	})
}

// checkTakes finds a shot of which each side picked another take, so that the merged edit would play both.
func (m *merger) checkTakes() {
	merged, picked := shotsByID(shotsInEdit(m.result)), map[string]*doc.Shot{}
	for n, side := range sides {
		d, others := m.documents()[side.own], shotsByID(shotsInEdit(m.documents()[side.other]))
		for i, s := range d.Shots {
			if s.Disabled || merged[s.ID] == nil || others[s.ID] != nil {
				continue
			}
			first, end := query.Takes(d, i)
			for _, take := range d.Shots[first:end] {
				if n == 0 {
					picked[take.ID] = merged[s.ID]
				} else if rival := picked[take.ID]; rival != nil {
					m.sayOfShot(merged[s.ID], "%s picked this take, and the other side %s; merged, both play", side.name, fields.Shot.Name(rival))
					break
				}
			}
		}
	}
}

// checkSpeedCurves finds a shot whose merged curve, frames and length give it a speed that neither side had.
func (m *merger) checkSpeedCurves() {
	ours, theirs := shotsByID(m.ours.Shots), shotsByID(m.theirs.Shots)
	for _, s := range shotsInEdit(m.result) {
		speed := timemap.ShotSpeed(s)
		differs := func(side *doc.Shot) bool { // by more than rounding its length would explain
			return side != nil && math.Abs(timemap.ShotSpeed(*side)-speed)*float64(s.Length()) > speed
		}
		if len(s.SpeedCurve) > 0 && speed > 0 && differs(ours[s.ID]) && differs(theirs[s.ID]) {
			m.sayOfShot(&s, "merged, its speed curve plays at %.0f%%, which neither side chose; set its speed again", 100*speed)
		}
	}
}
