package preferences

// value is what a preference can be.
type value interface {
	bool | float64 | int | string | []bool | []float64 | []int | []string
}

// Bool is part of fyne.Preferences.
func (s *Store) Bool(key string) bool { return s.BoolWithFallback(key, false) }

// BoolWithFallback is part of fyne.Preferences.
func (s *Store) BoolWithFallback(key string, fallback bool) bool {
	return get(s, key, "true or false", fallback)
}

// SetBool is part of fyne.Preferences.
func (s *Store) SetBool(key string, to bool) { set(s, key, to) }

// Float is part of fyne.Preferences.
func (s *Store) Float(key string) float64 { return s.FloatWithFallback(key, 0) }

// FloatWithFallback is part of fyne.Preferences.
func (s *Store) FloatWithFallback(key string, fallback float64) float64 {
	return get(s, key, "a number", fallback)
}

// SetFloat is part of fyne.Preferences.
func (s *Store) SetFloat(key string, to float64) { set(s, key, to) }

// Int is part of fyne.Preferences.
func (s *Store) Int(key string) int { return s.IntWithFallback(key, 0) }

// IntWithFallback is part of fyne.Preferences.
func (s *Store) IntWithFallback(key string, fallback int) int {
	return get(s, key, "a whole number", fallback)
}

// SetInt is part of fyne.Preferences.
func (s *Store) SetInt(key string, to int) { set(s, key, to) }

// String is part of fyne.Preferences.
func (s *Store) String(key string) string { return s.StringWithFallback(key, "") }

// StringWithFallback is part of fyne.Preferences.
func (s *Store) StringWithFallback(key string, fallback string) string {
	return get(s, key, "a text", fallback)
}

// SetString is part of fyne.Preferences.
func (s *Store) SetString(key string, to string) { set(s, key, to) }

// BoolList is part of fyne.Preferences.
func (s *Store) BoolList(key string) []bool { return s.BoolListWithFallback(key, nil) }

// BoolListWithFallback is part of fyne.Preferences.
func (s *Store) BoolListWithFallback(key string, fallback []bool) []bool {
	return get(s, key, "a list of true and false", fallback)
}

// SetBoolList is part of fyne.Preferences.
func (s *Store) SetBoolList(key string, to []bool) { set(s, key, to) }

// FloatList is part of fyne.Preferences.
func (s *Store) FloatList(key string) []float64 { return s.FloatListWithFallback(key, nil) }

// FloatListWithFallback is part of fyne.Preferences.
func (s *Store) FloatListWithFallback(key string, fallback []float64) []float64 {
	return get(s, key, "a list of numbers", fallback)
}

// SetFloatList is part of fyne.Preferences.
func (s *Store) SetFloatList(key string, to []float64) { set(s, key, to) }

// IntList is part of fyne.Preferences.
func (s *Store) IntList(key string) []int { return s.IntListWithFallback(key, nil) }

// IntListWithFallback is part of fyne.Preferences.
func (s *Store) IntListWithFallback(key string, fallback []int) []int {
	return get(s, key, "a list of whole numbers", fallback)
}

// SetIntList is part of fyne.Preferences.
func (s *Store) SetIntList(key string, to []int) { set(s, key, to) }

// StringList is part of fyne.Preferences.
func (s *Store) StringList(key string) []string { return s.StringListWithFallback(key, nil) }

// StringListWithFallback is part of fyne.Preferences.
func (s *Store) StringListWithFallback(key string, fallback []string) []string {
	return get(s, key, "a list of texts", fallback)
}

// SetStringList is part of fyne.Preferences.
func (s *Store) SetStringList(key string, to []string) { set(s, key, to) }
