// Package look is the theme, and the labels and layouts that the parts of the window share.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"cueline/internal/render/paint"
	"cueline/internal/view/style"
)

// Theme returns Fyne's theme for a palette.
func Theme(p *style.Palette) fyne.Theme { return editorTheme{theme.DefaultTheme(), p} }

// editorTheme gives Fyne's widgets the panels' palette, and compact sizes.
type editorTheme struct {
	fyne.Theme
	palette *style.Palette
}

func (t editorTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	switch p := t.palette; name {
	case theme.ColorNameBackground:
		// Fyne clears the window 257/255 too bright, which would show as an edge around each panel.
		return paint.Mix(p.Panel, color.NRGBA{A: 0xff}, 2.0/257)
	case theme.ColorNameOverlayBackground, theme.ColorNameHeaderBackground,
		theme.ColorNameDisabledButton, theme.ColorNameScrollBarBackground:
		return p.Panel
	case theme.ColorNameButton, theme.ColorNameMenuBackground:
		return p.Raised
	case theme.ColorNameInputBackground, theme.ColorNameForegroundOnPrimary,
		theme.ColorNameForegroundOnError, theme.ColorNameForegroundOnWarning, theme.ColorNameForegroundOnSuccess:
		return p.Canvas
	case theme.ColorNameInputBorder, theme.ColorNameScrollBar:
		return p.Border
	case theme.ColorNameSeparator:
		return p.GridStrong
	case theme.ColorNameForeground:
		return p.Text
	case theme.ColorNameDisabled, theme.ColorNamePlaceHolder:
		return p.Dim
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return p.Accent
	case theme.ColorNameFocus, theme.ColorNameSelection:
		return paint.Fade(p.Accent, 0.3)
	case theme.ColorNameError:
		return p.Error
	case theme.ColorNameWarning:
		return p.Warning
	case theme.ColorNameSuccess:
		return p.Success
	}
	if t.palette.Light {
		return t.Theme.Color(name, theme.VariantLight)
	}
	return t.Theme.Color(name, theme.VariantDark)
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: 12, theme.SizeNameSubHeadingText: 15, theme.SizeNamePadding: 3, theme.SizeNameInnerPadding: 5,
	theme.SizeNameInlineIcon: 16, theme.SizeNameLineSpacing: 2, theme.SizeNameInputRadius: 4, theme.SizeNameButtonRadius: 4,
	theme.SizeNameScrollBar: 8, theme.SizeNameScrollBarSmall: 3, theme.SizeNameSplitThickness: 5,
}

func (t editorTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}
