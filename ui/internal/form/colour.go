package form

import (
	"fmt"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"cueline/doc"
	"cueline/internal/view/picker"
)

// Colour adds a field for a colour's code, and a picker with a swatch. Its channels are red, green and blue from 0 to 1.
func (f *Form) Colour(label string, get func() doc.Channels, set func(doc.Channels) error) {
	read := func() colorful.Color { c := get(); return colorful.Color{R: c[0], G: c[1], B: c[2]}.Clamped() }
	write := func(c colorful.Color) error { return set(doc.Channels{c.R, c.G, c.B}) }
	report := f.Reporter()
	view := &picker.Picker{Editor: f.shell.Editor, Get: read, Set: func(c colorful.Color) { report(write(c)) }}
	object, surface := f.shell.Surface(view, 120, 64)
	shown := read()
	f.Watch(func() {
		if read() != shown {
			shown = read()
			surface.Redraw()
		}
	})
	code := f.Text(func() string { return strings.ToUpper(read().Hex()) }, func(text string) error {
		c, err := colorful.Hex("#" + strings.TrimPrefix(strings.TrimSpace(text), "#"))
		if err != nil {
			return fmt.Errorf("%.30q is not a colour; write one such as #FFB340", text)
		}
		return write(c)
	})
	f.Row(label, code)
	f.Row("", object)
}
