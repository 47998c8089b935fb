package inspector

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var sequenceSection = section{Build: buildSequence}

func buildSequence(in *Context, f *form.Form) {
	read := func() edit.Info { return edit.InfoOf(in.Session.Document()) }
	change := func(change func(*edit.Info)) error {
		return in.Session.Change("Change sequence", func(d *doc.Document) (*doc.Document, error) {
			info := edit.InfoOf(d)
			change(&info)
			return edit.SetInfo(d, info)
		})
	}
	f.Row("Name", f.Text(form.Member(read, change, func(i *edit.Info) *string { return &i.Name })))
	f.Row("Id", f.Text(form.Member(read, change, func(i *edit.Info) *string { return &i.ID })))
	f.Row("Duration", f.Whole(form.Member(read, change, func(i *edit.Info) *int { return &i.Duration })))
	f.Row("Frame rate", f.Number(func() float64 { return read().Rate.Nominal() }, func(fps float64) error {
		return change(func(i *edit.Info) { i.Rate = doc.NewFrameRate(fps) })
	}))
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
	f.Note(func() string {
		return fmt.Sprintf("It lasts %s s. A new frame rate here keeps the keys' frames; Time > Change Frame Rate keeps their timing.",
			words.Short(read().Rate.Seconds(float64(read().Duration)), 5))
	})
}
