package ui

import (
	"cmp"
	"context"
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/sys/parallel"
	"cueline/internal/view/selected"
	"cueline/ui/internal/command"
)

func splitChannelCommands(e *editor) []command.Command {
	isJoined := func(t *doc.Track) bool { return t.ValueType().ChannelCount() > 1 }
	isSplit := func(t *doc.Track) bool { return t.Channel != "" }
	joined := func() selected.Scope { return selected.Curves(e.context).Only(isJoined) }
	split := func() selected.Scope { return selected.Curves(e.context).Only(isSplit) }
	return []command.Command{
		{
			ID: "track.split-channels", Label: "Split Channels",
			Needs: needCurve(e, isJoined, errors.New("select a Vector or Rotator track that is not split yet")),
			Run: func() error {
				return changeEach(e, joined(), "Split channels", func(d *doc.Document, id string) (*doc.Document, error) {
					d, _, err := edit.SplitChannels(d, id)
					return d, err
				})
			},
		},
		{
			ID: "track.join-channels", Label: "Join Channels",
			Needs: needCurve(e, isSplit, errors.New("select a track whose channels are split")),
			Run: func() error {
				return changeEach(e, split(), "Join channels", func(d *doc.Document, id string) (*doc.Document, error) {
					if d.TrackIndex(id) < 0 { // it was joined with an earlier one
						return d, nil
					}
					d, _, err := edit.JoinChannels(d, id)
					return d, err
				})
			},
		},
		{ID: "track.channels", Items: func() (items []command.Command) {
			if len(joined().Tracks) > 0 {
				items = append(items, *e.commands.Find("track.split-channels"))
			}
			if len(split().Tracks) > 0 {
				items = append(items, *e.commands.Find("track.join-channels"))
			}
			return items
		}},
	}
}

func changeEach(e *editor, scope selected.Scope, step string, change func(d *doc.Document, trackID string) (*doc.Document, error)) error {
	each := func(ctx context.Context) session.Edit {
		return session.Plain(func(d *doc.Document) (_ *doc.Document, err error) {
			for i, t := range scope.Tracks {
				d, err = change(d, t.ID)
				if err = cmp.Or(ctx.Err(), err); err != nil {
					return nil, err
				}
				parallel.Report(ctx, float64(i+1)/float64(len(scope.Tracks)))
			}
			return d, nil
		})
	}
	return applyWithStatus(e, step, each, step+": "+scope.Name()+". The motion is the same.")
}
