package tests

import (
	"fmt"
	"image"
	"strings"
)

func (d *desktop) keys(keys ...string) {
	d.t.Helper()
	d.inputs += len(keys)
	d.run("xdotool", append([]string{"key", "--delay", "40"}, keys...)...)
}

// fill types into a dialog's fields, and answers it. Each value is one input with the Tab or Enter that ends it.
func (d *desktop) fill(texts ...string) {
	d.t.Helper()
	d.inputs += max(len(texts), 1)
	d.run("xdotool", "type", "--delay", "20", strings.Join(texts, "\t")+"\r")
}

// command runs the command that the palette finds for some words.
func (d *desktop) command(words string) {
	d.t.Helper()
	d.keys("ctrl+p")
	d.fill(words)
}

func (d *desktop) move(to image.Point) {
	d.run("xdotool", "mousemove", "--window", d.window, fmt.Sprint(to.X), fmt.Sprint(to.Y), "sleep", "0.08")
}

func (d *desktop) click(at image.Point, times int) {
	d.inputs += times
	d.move(at)
	d.run("xdotool", "click", "--repeat", fmt.Sprint(times), "--delay", "1", "1", "sleep", "0.5") // so that the next is no double click
}

func (d *desktop) drag(from, to image.Point) {
	d.inputs++
	d.move(from)
	d.run("xdotool", "mousedown", "1")
	d.move(from.Add(to).Div(2))
	d.move(to)
	d.run("xdotool", "mouseup", "1")
}

// press clicks a button by X's number for it: 2 is the middle one, 3 the right, and 8 and 9 are at the side.
func (d *desktop) press(at image.Point, button int) {
	d.inputs++
	d.move(at)
	d.run("xdotool", "click", fmt.Sprint(button), "sleep", "0.5")
}
