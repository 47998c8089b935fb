package inspector

import (
	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/ui/internal/rigging"
)

// pathFrames returns where the rig starts and ends, if it is a Path that has keys for both.
func (r rigRows) pathFrames() (doc.FrameRange, bool) {
	if r.read().Kind != doc.RigPath {
		return doc.FrameRange{}, false
	}
	return cast.PathFrames(r.in.Session.Document(), r.in.Session.Selection().Binding, r.rig)
}

// travel adds a Path's start and end, and whom it ends facing.
func (r rigRows) travel() {
	get := func() doc.FrameRange {
		frames, _ := r.pathFrames()
		return frames
	}
	set := func(to doc.FrameRange) error {
		return bindingEdit(r.in, "Retime path", func(d *doc.Document, binding int) (*doc.Document, error) {
			return cast.SetPathFrames(d, binding, r.rig, to)
		})
	}
	r.f.Row("Start", r.f.FrameCount(func() int { return get().Start }, func(start int) error {
		return set(cast.StartingOn(get(), start))
	}))
	r.f.Row("End", r.f.FrameCount(func() int { return get().End }, func(end int) error {
		return set(doc.FrameRange{Start: get().Start, End: end})
	}))
	others := func() []string { return cast.Faceable(r.in.Session.Document(), r.in.Session.Selection().Binding) }
	faced := func() string { return r.read().FaceBindingID }
	r.f.Row("Ends facing", rigging.FacingChoice(r.in.Shell.Editor, r.f, others, faced, func(id string) error {
		return r.change(func(rig *doc.Rig) { rig.FaceBindingID = id })
	}))
}
