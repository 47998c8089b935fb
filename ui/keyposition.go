package ui

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// positions asks GLFW for its scan codes, which differ between systems. It needs a real window.
var positions = sync.OnceValue(func() map[int]fyne.KeyName {
	names := map[glfw.Key]fyne.KeyName{
		glfw.KeyLeftBracket: fyne.KeyLeftBracket, glfw.KeyRightBracket: fyne.KeyRightBracket,
		glfw.KeyComma: fyne.KeyComma, glfw.KeyPeriod: fyne.KeyPeriod,
		glfw.KeyKP7: fyne.KeyHome, glfw.KeyKP8: fyne.KeyUp, glfw.KeyKP9: fyne.KeyPageUp,
		glfw.KeyKP4: fyne.KeyLeft, glfw.KeyKP6: fyne.KeyRight,
		glfw.KeyKP1: fyne.KeyEnd, glfw.KeyKP2: fyne.KeyDown, glfw.KeyKP3: fyne.KeyPageDown, glfw.KeyKPDecimal: fyne.KeyDelete,
	}
	for key := glfw.KeyA; key <= glfw.KeyZ; key++ {
		names[key] = fyne.KeyName(rune(key))
	}
	byScanCode := map[int]fyne.KeyName{}
	for key, name := range names {
		byScanCode[glfw.GetKeyScancode(key)] = name
	}
	return byScanCode
})

// keyPosition is command.Keyboard's Position.
func keyPosition(scanCode int) fyne.KeyName {
	if _, onDesktop := fyne.CurrentApp().Driver().(desktop.Driver); !onDesktop {
		return fyne.KeyUnknown
	}
	return positions()[scanCode]
}
