package layouts

import "image"

// OnScreen returns a window's outline, moved into a screen's work area, and made smaller if it does not fit there.
func OnScreen(window, workArea image.Rectangle) image.Rectangle {
	if workArea.Empty() {
		return window
	}
	size := image.Pt(min(window.Dx(), workArea.Dx()), min(window.Dy(), workArea.Dy()))
	at := image.Pt(
		min(max(window.Min.X, workArea.Min.X), workArea.Max.X-size.X),
		min(max(window.Min.Y, workArea.Min.Y), workArea.Max.Y-size.Y))
	return image.Rectangle{Min: at, Max: at.Add(size)}
}
