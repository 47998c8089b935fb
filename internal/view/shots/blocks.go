package shots

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/model/timemap"
	"cueline/internal/view"
	"cueline/internal/view/block"
	"cueline/internal/view/words"
)

// Blocks returns a function that makes the block of a shot, wherever it is drawn: all but its span and its drags.
func Blocks(editor *view.EditorContext) func(i int) block.Block {
	d, shots := editor.Session.Document(), session.Shots(editor.Session)
	cameras, selected := query.Cameras(d), shots.All()
	return func(i int) block.Block {
		camera := slices.Index(cameras, d.Shots[i].CameraBindingID)
		_, isSelected := slices.BinarySearch(selected, i)
		b := block.Block{
			Noun: "shot", Label: d.Shots[i].Label(), Colour: editor.Palette.Other(camera), Selected: isSelected,
			Select: func() { shots.Select(i) },
			Extend: func(how block.Extension) {
				switch how {
				case block.Include:
					shots.Include(i)
				case block.Through:
					shots.IncludeThrough(i)
				case block.Exclude:
					shots.Exclude(i)
				}
			},
			Open: func() { editor.Host.Request(Open) },
			Menu: func() { editor.Host.Request(Menu) },
		}
		if camera < 0 {
			b.Problem = "No such camera"
		}
		return b
	}
}

func cameraName(s doc.Shot) string { return kinds.BindingName(s.CameraBindingID) }

// speedOf words a shot's speed.
func speedOf(s doc.Shot) string {
	if s.Frozen() {
		return "freeze"
	}
	return words.Short(100*timemap.ShotSpeed(s), 3) + "%"
}

// describe says all of a shot in one line.
func describe(s doc.Shot) string {
	shows := fmt.Sprintf("scene frames %d to %d at %s", s.InFrame, s.OutFrame, speedOf(s))
	if len(s.SpeedCurve) > 0 {
		shows += ", under a speed curve"
	}
	if s.Frozen() {
		shows = fmt.Sprintf("holds scene frame %d", s.InFrame)
	}
	return fmt.Sprintf("%s · %s · %s · %s", s.Label(), cameraName(s), words.Count(s.Length(), "frame"), shows)
}
