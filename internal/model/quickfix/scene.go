package quickfix

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// sceneFixes fixes the issues of channels, clips, rigs, shots and merges. All of them guess, or lose something.
func sceneFixes(d *doc.Document, issue engine.Issue) []Fix {
	i, item := issue.Place.Index, issue.Place.Key
	fix := func(label string, change func(d *doc.Document)) Fix {
		return Fix{Label: label, Apply: func(d *doc.Document) (*doc.Document, error) {
			d = d.Clone()
			change(d)
			return d, nil
		}}
	}
	onBinding := func(label string, change func(b *doc.Binding)) Fix {
		return fix(label, func(d *doc.Document) {
			d.Bindings = slices.Clone(d.Bindings)
			change(&d.Bindings[i])
		})
	}
	deleteTrack := Fix{Label: "Delete the track", Apply: func(d *doc.Document) (*doc.Document, error) { return edit.DeleteTrack(d, i) }}
	deleteShot := Fix{Label: "Delete the shot", Apply: func(d *doc.Document) (*doc.Document, error) { return edit.DeleteShot(d, i) }}
	noParent := onBinding("Give it no parent", func(b *doc.Binding) { b.Parent = "" })

	switch issue.Type {
	case engine.UnsettledConflict:
		return []Fix{fix("It is settled: delete its marker", func(d *doc.Document) {
			d.Markers = slices.Concat(d.Markers[:i], d.Markers[i+1:])
		})}
	case engine.InvalidMarker:
		return []Fix{fix("Make it a plain marker", func(d *doc.Document) {
			d.Markers = slices.Clone(d.Markers)
			d.Markers[i].Kind, d.Markers[i].LoopFrames = "", 0
		})}
	case engine.InvalidTrim:
		key := doc.KeyRef{Track: issue.TrackID, Key: issue.KeyframeID}
		return []Fix{{Label: "Play the whole sound", Apply: func(d *doc.Document) (*doc.Document, error) {
			return edit.SetTrim(d, key, doc.Trim{})
		}}}
	case engine.UnknownParent:
		return []Fix{noParent}
	case engine.BindingLoop:
		if d.Bindings[i].Parent != "" {
			return []Fix{noParent}
		}
	case engine.InvalidClip:
		return []Fix{onBinding("Delete the clip", func(b *doc.Binding) { b.Clips = slices.Concat(b.Clips[:item], b.Clips[item+1:]) })}
	case engine.InvalidRig, engine.UnknownRigTarget:
		deleteRig := Fix{Label: "Delete the rig and its tracks",
			Apply: func(d *doc.Document) (*doc.Document, error) { return edit.DeleteRig(d, i, item) }}
		if faced := d.Bindings[i].Rigs[item].FaceBindingID; faced != "" && (d.BindingIndex(faced) < 0 || faced == d.Bindings[i].ID) {
			return []Fix{onBinding("Have it face nobody", func(b *doc.Binding) {
				b.Rigs = slices.Clone(b.Rigs)
				b.Rigs[item].FaceBindingID = ""
			}), deleteRig}
		}
		if issue.Type == engine.UnknownRigTarget {
			return append(frameWhatIsThere(d, i, item), deleteRig)
		}
		return []Fix{deleteRig}
	case engine.InvalidChannel, engine.InvalidRigTrack:
		return []Fix{deleteTrack}
	case engine.InvalidShot:
		return []Fix{deleteShot}
	case engine.UnknownShotCamera:
		if c := slices.IndexFunc(d.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingCamera }); c >= 0 {
			return []Fix{fix("Use the camera "+d.Bindings[c].Label(), func(d *doc.Document) {
				d.Shots = slices.Clone(d.Shots)
				d.Shots[i].CameraBindingID = d.Bindings[c].ID
			}), deleteShot}
		}
		return []Fix{deleteShot}
	}
	return nil
}

// frameWhatIsThere offers to drop a Frame's missing subjects and partner, if a subject is left.
func frameWhatIsThere(d *doc.Document, binding, rig int) []Fix {
	r, missing := d.Bindings[binding].Rigs[rig], func(id string) bool { return d.BindingIndex(id) < 0 }
	if r.Subjects = slices.DeleteFunc(slices.Clone(r.Subjects), missing); len(r.Subjects) == 0 {
		return nil
	}
	if missing(r.TargetBindingID) {
		r.TargetBindingID, r.OverShoulder = "", false
	}
	return []Fix{{Label: "Frame only what is there", Apply: func(d *doc.Document) (*doc.Document, error) {
		b := d.Bindings[binding]
		b.Rigs = slices.Clone(b.Rigs)
		b.Rigs[rig] = r
		return edit.UpdateBinding(d, binding, b)
	}}}
}
