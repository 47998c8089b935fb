package ui

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/model/metric"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func (x *exportDialog) change(edit func(s *doc.ExportSettings)) error {
	next := x.settings
	edit(&next)
	if err := metric.Check(next.Tolerance); err != nil {
		return err
	}
	x.settings, x.justChanged = next, true
	x.editor.shell.Post(func() { x.justChanged = false })
	x.preview()
	return nil
}

func (x *exportDialog) addSettings() {
	f, now := x.details, &x.settings
	spaces := []doc.Space{"", doc.SpaceLocal}
	names := []string{"World: parents and rest poses are baked into tracks", "Local: the game has the same hierarchy"}
	f.Row("Space", f.Choice(form.Fixed(names), func() string {
		return names[max(slices.Index(spaces, now.Space), 0)]
	}, func(name string) error {
		return x.change(func(s *doc.ExportSettings) { s.Space = spaces[slices.Index(names, name)] })
	}))
	f.Row("Tolerance", f.Number(func() float64 { return 100 * now.Tolerance.Share.Or(bake.DefaultTolerance) }, func(percent float64) error {
		if percent < 0 || percent > 100 {
			return errors.New("the tolerance must be from 0 to 100 %")
		}
		return x.change(func(s *doc.ExportSettings) { s.Tolerance.Share = doc.Some(percent / 100) })
	}), look.Caption("% of a channel's range"))
	limit := func(label, unit string, fallback float64, field func(*doc.Tolerance) *doc.Optional[float64]) {
		f.Row(label, f.Number(func() float64 { return field(&now.Tolerance).Or(fallback) }, func(most float64) error {
			return x.change(func(s *doc.ExportSettings) { *field(&s.Tolerance) = doc.Some(most) })
		}), look.Caption(unit))
	}
	limit("At most", "cm for a location", metric.DefaultMaxDistance, func(t *doc.Tolerance) *doc.Optional[float64] { return &t.MaxDistance })
	limit("", "degrees for an angle", metric.DefaultMaxAngle, func(t *doc.Tolerance) *doc.Optional[float64] { return &t.MaxAngle })
	f.Row("Tick rate", f.Text(x.oversample, x.setOversample).WholeSteps(), look.Caption("× the frame rate, or auto"))
}

const automatic = "auto"

func (x *exportDialog) oversample() string {
	if x.settings.Oversample == 0 {
		return automatic
	}
	return strconv.Itoa(x.settings.Oversample)
}

func (x *exportDialog) setOversample(text string) (err error) {
	times := 0
	if !strings.EqualFold(cmp.Or(strings.TrimSpace(text), automatic), automatic) {
		if times, err = form.ParseWhole(text); err != nil || times < 1 || times > bake.MaxOversample {
			return bake.ErrOversample
		}
	}
	return x.change(func(s *doc.ExportSettings) { s.Oversample = times })
}
