package ui

import (
	"cueline/internal/view/style"
	"cueline/ui/internal/command"
	"cueline/ui/internal/look"
)

const prefLight = "light"

func themeCommands(e *editor) []command.Command {
	light := func() bool { return e.context.Palette.Light }
	return []command.Command{
		{
			ID: "view.light", Label: "Light Theme",
			Checked: light, Run: command.Do(func() { setTheme(e, !light()) }),
		},
	}
}

func setTheme(e *editor, light bool) {
	e.context.Palette = &style.Dark
	if light {
		e.context.Palette = &style.Light
	}
	e.app.Preferences().SetBool(prefLight, light)
	e.app.Settings().SetTheme(look.Theme(e.context.Palette))
}
