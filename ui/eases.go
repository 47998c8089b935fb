package ui

import (
	"strings"
	"sync"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/eases"
	"cueline/internal/view/bar"
	"cueline/internal/view/ease"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/inspector"
)

var tangentKeys = map[doc.TangentMode]command.Keys{
	doc.TangentAuto: "Shift+A", doc.TangentClamped: "A", doc.TangentFlat: "Z", doc.TangentLinear: "X",
	doc.TangentAligned: "U", doc.TangentBroken: "B",
}

var easeKeys = map[string]command.Keys{"Step": "K", "Linear": "Shift+K", "Smooth": "Y", "Ease In": "7", "Ease Out": "8", "Ease In-Out": "9"}

func easeCommands(e *editor) []command.Command {
	s := e.session
	all := []command.Command{
		{
			ID: "key.eases", Label: "Ease",
			Needs: needKeys(e), Opens: easeMenu,
		},
		{
			ID: "key.tangents", Label: "Tangents",
			Needs: needKeys(e), Opens: tangentMenu,
		},
		{ID: "key.clear-tangents", Label: "None (Follow the Ease)", Keys: "Shift+U", Run: s.Keys().ClearTangents},
	}
	offer := func(c command.Command, kind string, icon bar.Icon, on func() bool) {
		tool := bar.Tool{Icon: form.Fixed(icon), Narrow: true, Tip: c.Label + kind, Command: c.ID, On: on}
		tool.Run = func() { e.commands.Perform(&c) }
		tool.Disabled = func() bool { return e.commands.Unavailable(&c) != nil }
		all, e.timeline.Tools = append(all, c), append(e.timeline.Tools, tool)
	}
	lead := leadingKey(s)
	for _, mode := range doc.TangentModes() {
		offer(command.Command{
			ID: "tangent." + idOf(mode.String()), Label: inspector.TangentLabels[mode], Keys: tangentKeys[mode],
			Run: func() error { return s.Keys().SetTangentMode(mode) },
		}, " tangents", bar.TangentIcon(mode), func() bool {
			k := lead()
			return k != nil && inspector.HasTangents(s.Track(), k) &&
				k.Tangents.Channels[min(e.timeline.Channel, max(k.Value.Type().ChannelCount()-1, 0))].Mode == mode
		})
	}
	e.timeline.Tools = append(e.timeline.Tools, bar.Tool{})
	for _, preset := range eases.Presets() {
		offer(command.Command{
			ID: "ease." + idOf(preset.Name), Label: preset.Name, Keys: easeKeys[preset.Name],
			Run: func() error { return s.Keys().ApplyEase(preset.Ease) },
		}, "", bar.Thumbnail(ease.Samples(preset.Ease, eases.BuiltinCurves(), 48)), func() bool {
			k := lead()
			return k != nil && (k.Tangents == nil || !k.Tangents.Out) &&
				preset.Ease.SameEase(s.Program().Resolver().Spec(k.InterpolationID, s.Track().Path))
		})
	}
	return all
}

// leadingKey returns a getter of the leading key, or nil. It searches once for each change, and not for each button drawn.
func leadingKey(s *session.Session) func() *doc.Keyframe {
	find := func() *doc.Keyframe {
		if k, _, ok := s.Key(); ok {
			return &k
		}
		return nil
	}
	found := sync.OnceValue(find)
	s.Listen(func(c session.Change) {
		if c != session.Played {
			found = sync.OnceValue(find)
		}
	})
	return func() *doc.Keyframe { return found() }
}

func idOf(name string) command.ID {
	return command.ID(strings.ReplaceAll(strings.ToLower(name), " ", "-"))
}
