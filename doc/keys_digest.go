package doc

import (
	"hash/maphash"
	"iter"
)

const (
	// longList is the number of chunks from which looking at every key would slow a drag.
	longList = 128
	// fewIDs is the most ids that are worth looking for by their digests.
	fewIDs = 32
)

// digest summarises enough of a chunk that most searches need not look at its keys.
type digest struct {
	// ids is a Bloom filter of the keys' ids and of those of their specs, in which an id sets four bits of one word.
	ids    [64]uint64
	rising bool
	// first and last are the frames of the keys at its ends.
	first, last int
}

var digestSeed = maphash.MakeSeed()

type idBits struct {
	word int
	bits uint64
}

func bitsOf(id string) idBits {
	hash := maphash.String(digestSeed, id)
	return idBits{int(hash >> 58), 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63) | 1<<(hash>>18&63)}
}

func digestOf(chunk []Keyframe) *digest {
	d := &digest{rising: rises(chunk), first: chunk[0].Frame, last: chunk[len(chunk)-1].Frame}
	for i := range chunk {
		d.add(chunk[i].ID)
		if i == 0 || chunk[i].InterpolationID != chunk[i-1].InterpolationID {
			d.add(chunk[i].InterpolationID)
		}
	}
	return d
}

func (d *digest) add(id string) {
	at := bitsOf(id)
	d.ids[at.word] |= at.bits
}

func rises(chunk []Keyframe) bool {
	for i := 1; i < len(chunk); i++ {
		if chunk[i].Frame <= chunk[i-1].Frame {
			return false
		}
	}
	return true
}

// digested returns l with its digests if it is long, and takes them from old where it can.
func (l Keys) digested(old Keys) Keys {
	if len(l.chunks) < longList {
		return l
	}
	l.digests = make([]*digest, len(l.chunks))
	if head, tail := l.commonChunks(old); old.digests != nil {
		copy(l.digests, old.digests[:head])
		copy(l.digests[len(l.digests)-tail:], old.digests[len(old.digests)-tail:])
	}
	for c, d := range l.digests {
		if d == nil {
			l.digests[c] = digestOf(l.chunks[c])
		}
	}
	return l
}

// Among is All for the keys whose ids are in a set. A few keys of a long list are found without looking at most others.
func (l Keys) Among(ids map[string]bool) iter.Seq2[int, *Keyframe] {
	return func(yield func(int, *Keyframe) bool) {
		for first, chunk := range l.chunksWith(ids) {
			for j := range chunk {
				if ids[chunk[j].ID] && !yield(first+j, &chunk[j]) {
					return
				}
			}
		}
	}
}

// Naming is Among for the keys whose InterpolationID is in a set.
func (l Keys) Naming(specIDs map[string]bool) iter.Seq2[int, *Keyframe] {
	return func(yield func(int, *Keyframe) bool) {
		last, wanted := "", specIDs[""]
		for first, chunk := range l.chunksWith(specIDs) {
			for j := range chunk {
				if id := chunk[j].InterpolationID; id != last {
					last, wanted = id, specIDs[id]
				}
				if wanted && !yield(first+j, &chunk[j]) {
					return
				}
			}
		}
	}
}

// chunksWith yields the chunks that may hold one of the ids, each with the position of its first key.
func (l Keys) chunksWith(ids map[string]bool) iter.Seq2[int, []Keyframe] {
	return func(yield func(int, []Keyframe) bool) {
		var wanted []idBits
		if l.digests != nil && len(ids) <= fewIDs {
			for id := range ids {
				wanted = append(wanted, bitsOf(id))
			}
		}
		for c := 0; c < len(l.chunks) && len(ids) > 0; c++ {
			if (wanted == nil || l.digests[c].mayHold(wanted)) && !yield(l.ends[c]-len(l.chunks[c]), l.chunks[c]) {
				return
			}
		}
	}
}

func (d *digest) mayHold(wanted []idBits) bool {
	for _, id := range wanted {
		if d.ids[id.word]&id.bits == id.bits {
			return true
		}
	}
	return false
}

// Rising reports whether each key is on a later frame than the one before it.
func (l Keys) Rising() bool {
	for c, chunk := range l.chunks {
		if l.digests != nil && (!l.digests[c].rising || c > 0 && l.digests[c].first <= l.digests[c-1].last) {
			return false
		}
		if l.digests == nil && (!rises(chunk) || c > 0 && chunk[0].Frame <= l.chunks[c-1][len(l.chunks[c-1])-1].Frame) {
			return false
		}
	}
	return true
}
