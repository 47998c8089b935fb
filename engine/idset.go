package engine

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// idSet finds repeated ids, and ids that differ only by case, in one look-up.
// A map keyed by lower-cased copies would take most of the time of opening a
// million keys.
type idSet struct {
	slots []idSlot
	ids   []string
	// variants holds the further spellings of ids, which are rare.
	variants map[string]bool
}

type idSlot struct {
	hash uint32
	id   uint32 // position in ids, plus 1
}

var idSeed = maphash.MakeSeed()

func newIDSet(capacity int) *idSet {
	return &idSet{slots: make([]idSlot, 2<<bits.Len(uint(capacity))), ids: make([]string, 0, capacity)}
}

// add records id. If it was seen, earlier is id itself, or else a spelling in another case.
func (s *idSet) add(id string) (earlier string, seen bool) {
	hash := foldedHash(id)
	mask := uint32(len(s.slots) - 1)
	for at := hash & mask; ; at = (at + 1) & mask {
		slot := &s.slots[at]
		if slot.id == 0 {
			s.ids = append(s.ids, id)
			*slot = idSlot{hash, uint32(len(s.ids))}
			return "", false
		}
		if slot.hash != hash || !strings.EqualFold(s.ids[slot.id-1], id) {
			continue
		}
		if s.ids[slot.id-1] == id || s.variants[id] {
			return id, true
		}
		if s.variants == nil {
			s.variants = map[string]bool{}
		}
		s.variants[id] = true
		return s.ids[slot.id-1], true
	}
}

func foldedHash(id string) uint32 {
	var buffer [64]byte
	folded := append(buffer[:0], id...)
	var all byte
	for i, b := range folded {
		all |= b
		folded[i] = lowerASCII[b]
	}
	if all >= utf8.RuneSelf {
		return uint32(maphash.String(idSeed, strings.ToLower(id)))
	}
	return uint32(maphash.Bytes(idSeed, folded))
}

var lowerASCII = func() (table [256]byte) {
	for b := range table {
		table[b] = byte(b)
		if b >= 'A' && b <= 'Z' {
			table[b] += 'a' - 'A'
		}
	}
	return table
}()
