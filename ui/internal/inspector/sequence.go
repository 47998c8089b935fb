package inspector

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var (
	sequenceSection   = section{Build: buildSequence}
	sequenceIDSection = section{Build: buildSequenceIDs}
)

// sequenceInfo returns how to read and to change the sequence's own fields.
func sequenceInfo(in *Context) (read func() edit.Info, change func(func(*edit.Info)) error) {
	return func() edit.Info { return edit.InfoOf(in.Session.Document()) }, func(change func(*edit.Info)) error {
		return in.Session.Change("Change sequence", func(d *doc.Document) (*doc.Document, error) {
			info := edit.InfoOf(d)
			change(&info)
			return edit.SetInfo(d, info)
		})
	}
}

func buildSequence(in *Context, f *form.Form) {
	read, change := sequenceInfo(in)
	f.Row("Name", f.Text(form.Member(read, change, func(i *edit.Info) *string { return &i.Name })))
	f.Row("Duration", f.FrameCount(form.Member(read, change, func(i *edit.Info) *int { return &i.Duration })))
	f.Row("Frame rate", f.Number(func() float64 { return read().Rate.Nominal() }, func(fps float64) error {
		return change(func(i *edit.Info) { i.Rate = doc.NewFrameRate(fps) })
	}))
	f.Note(func() string {
		return fmt.Sprintf("It lasts %s s. A new frame rate here keeps the keys' frames; Time > Change Frame Rate keeps their timing.",
			words.Short(read().Rate.Seconds(float64(read().Duration)), 5))
	})
}

func buildSequenceIDs(in *Context, f *form.Form) {
	read, change := sequenceInfo(in)
	f.Row("Id", f.Text(form.Member(read, change, func(i *edit.Info) *string { return &i.ID })))
	tags := f.Text(func() string { return strings.Join(read().Tags, ", ") }, func(text string) error {
		return change(func(i *edit.Info) {
			i.Tags = nil
			for tag := range strings.SplitSeq(text, ",") {
				tag = strings.TrimSpace(tag)
				if tag != "" {
					i.Tags = append(i.Tags, tag)
				}
			}
		})
	})
	tags.PlaceHolder = "with commas between"
	f.Row("Tags", tags)
}
