package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// icons replaces those whose outlines are thinner than a pixel at this theme's size, and so fade away.
var icons = map[fyne.ThemeIconName]fyne.Resource{
	theme.IconNameCheckButton:     icon("box", square+" M3 3 V13 H13 V3 Z"),
	theme.IconNameCheckButtonFill: icon("box-fill", "M2 2 H14 V14 H2 Z"),
	theme.IconNameCheckButtonChecked: icon("box-ticked",
		square+" M4.6 6.9 L3.3 8.2 L6.7 11.7 L12.8 5.6 L11.5 4.3 L6.7 9.1 Z"),
	theme.IconNameCheckButtonPartial: icon("box-partial", square+" M4 7 V9 H12 V7 Z"),
	theme.IconNameRadioButton: icon("ring",
		"M1 8 A7 7 0 0 1 15 8 A7 7 0 0 1 1 8 Z M2.8 8 A5.2 5.2 0 0 0 13.2 8 A5.2 5.2 0 0 0 2.8 8 Z"),
	theme.IconNameRadioButtonFill: icon("dot", "M4.4 8 A3.6 3.6 0 0 1 11.6 8 A3.6 3.6 0 0 1 4.4 8 Z"),
}

// square runs clockwise, so a path that runs the other way cuts a hole in it.
const square = "M3 1 H13 Q15 1 15 3 V13 Q15 15 13 15 H3 Q1 15 1 13 V3 Q1 1 3 1 Z"

func icon(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" viewBox="0 0 16 16"><path d="` + path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource("cueline-"+name+".svg", []byte(svg)))
}

func (t editorTheme) Icon(name fyne.ThemeIconName) fyne.Resource {
	if own, ok := icons[name]; ok {
		return own
	}
	return t.Theme.Icon(name)
}

// VisibleTrack gives a slider's track the colour of a control's border. Fyne gives it that of the inside of a field.
func VisibleTrack(slider fyne.WidgetRenderer) fyne.WidgetRenderer {
	r := visibleTrack{slider}
	r.colour()
	return r
}

type visibleTrack struct{ fyne.WidgetRenderer }

func (r visibleTrack) Refresh() {
	r.WidgetRenderer.Refresh()
	r.colour()
}

func (r visibleTrack) colour() {
	if track, ok := r.Objects()[0].(*canvas.Rectangle); ok {
		track.FillColor = theme.Color(theme.ColorNameInputBorder)
	}
}
