package layouts

// Store keeps values between runs, as Fyne's preferences do.
type Store interface {
	String(key string) string
	SetString(key, value string)
	StringList(key string) []string
	SetStringList(key string, value []string)
	FloatList(key string) []float64
	SetFloatList(key string, value []float64)
}

const currentKey = "layout"

func (l Layout) panelsKey() string { return currentKey + "." + l.String() + ".panels" }
func (l Layout) splitsKey() string { return currentKey + "." + l.String() + ".splits" }

// Save stores the layouts.
func (a *Arrangement) Save(to Store) {
	to.SetString(currentKey, a.current.String())
	for l := range LayoutCount {
		var names []string
		for p := range PanelCount {
			if a.states[l].open.Has(p) {
				names = append(names, p.String())
			}
		}
		splits := a.states[l].splits
		to.SetStringList(l.panelsKey(), names)
		to.SetFloatList(l.splitsKey(), splits[:])
	}
}

// Saved reports whether a store has been given layouts.
func Saved(in Store) bool { return in.String(currentKey) != "" }

// Load returns the stored layouts, with the default for whatever is missing or makes no sense.
func Load(from Store) *Arrangement {
	a := New()
	for l := range LayoutCount {
		if from.String(currentKey) == l.String() {
			a.current = l
		}
		if open := named(from.StringList(l.panelsKey())); open&timelineViews != 0 {
			a.states[l].open = open
		}
		if splits := from.FloatList(l.splitsKey()); len(splits) == int(SplitCount) {
			for s, fraction := range splits {
				if fraction > 0 && fraction <= 1 {
					a.states[l].splits[s] = fraction
				}
			}
		}
	}
	return a
}

func named(names []string) (s Set) {
	for _, name := range names {
		for p := range PanelCount {
			if p.String() == name {
				s |= Of(p)
			}
		}
	}
	return s
}
