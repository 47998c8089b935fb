package cueb

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cueline/doc"
)

// writer appends the format's primitives.
type writer struct {
	data  []byte
	sizes [tableCount]int
	// strings gives the index of each text, once sortStrings has run.
	strings map[string]int
	sorted  []string
}

func (w *writer) whole(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *writer) flag(set bool) { w.whole(bit(set)) }

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// count starts a list whose items go in a table.
func (w *writer) count(t table, n int) {
	w.sizes[t] += n
	w.whole(n)
}

// number writes a short decimal as its digits, since most of an export's are, and any other number as it is.
func (w *writer) number(x float64) {
	const raw, mostDigits = 15, 1 << 44 // beyond which the raw form is no longer
	for decimals := range raw {
		scale := math.Pow10(decimals)
		digits := math.Round(math.Abs(x) * scale)
		if digits < mostDigits && digits/scale == math.Abs(x) {
			w.data = binary.AppendUvarint(w.data, uint64(digits)<<5|uint64(bit(math.Signbit(x))<<4|decimals))
			return
		}
	}
	w.whole(raw)
	w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(x))
}

func (w *writer) text(s string) {
	index, known := w.strings[s]
	if !known {
		w.strings[s] = 0
	}
	w.whole(index)
}

func (w *writer) texts(t table, list []string) {
	w.count(t, len(list))
	for _, s := range list {
		w.text(s)
	}
}

func (w *writer) value(v doc.Value) {
	switch v.Type() {
	case doc.TypeBool:
		w.flag(v.Bool())
	case doc.TypeName, doc.TypeString:
		w.text(v.Text())
	default:
		channels := v.Channels()
		for _, x := range channels[:v.Type().ChannelCount()] {
			w.number(x)
		}
	}
}

func (w *writer) valueType(t doc.ValueType) { w.whole(slices.Index(doc.ValueTypes(), t)) }

// sortStrings numbers the texts that have been written. The empty one is 0.
func (w *writer) sortStrings() error {
	w.strings[""] = 0
	w.sorted = slices.Sorted(maps.Keys(w.strings))
	for i, s := range w.sorted {
		if strings.ContainsRune(s, 0) {
			return fmt.Errorf("the text %.80q holds the character U+0000, which ends a string in C; remove it", s)
		}
		w.strings[s] = i
	}
	return nil
}

// stringTable writes each text as what it adds to the start of the one before, since ids share long prefixes.
func (w *writer) stringTable() {
	for i, s := range w.sorted[1:] {
		before, shared := w.sorted[i], 0
		for shared < min(len(before), len(s), math.MaxUint8) && before[shared] == s[shared] {
			shared++
		}
		w.data = append(w.data, byte(shared))
		w.whole(len(s) - shared)
		w.data = append(w.data, s[shared:]...)
		w.sizes[pooledStrings]++
		w.sizes[textBytes] += len(s) + 1
	}
}
