package persistence

import (
	"bytes"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"cueline/doc"
)

const (
	// batchKeys is the fewest keys worth handing to another core.
	batchKeys = 64
	// keysBeforeCounting is when the rest of the file's keys are counted, so that
	// too many are refused before they fill the memory.
	keysBeforeCounting = 1_200_000
	tooManyKeys        = "the file is over the limit of 10 million keys"
)

// keyLists gathers the keys of all tracks. Runs of text that look like keys
// are read on other cores. If such a guess proves wrong, or finds an error,
// the whole file is read again in order, which gives the exact error.
type keyLists struct {
	workers *errgroup.Group
	parts   map[*doc.Track][]*doc.Keys
	count   int
}

var batchBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (p *pass) keyframes(t *doc.Track) {
	var inOrder doc.KeysBuilder
	var parts []*doc.Keys
	flush := func() { parts = append(parts, new(inOrder.Keys())) }
	few := 0 // keys ahead that are known to be too few for another core
	p.list(MaxKeys+1, func(int) {
		for few--; few < 0 && !p.layout.sequential && p.peek() == '{'; {
			size, count := leadingKeys(p.ahead(windowBytes / 4))
			if count < batchKeys {
				few = count
				break
			}
			p.countKeys(count)
			if p.err != nil {
				return
			}
			flush()
			parts = append(parts, p.readElsewhere(size, count))
			p.pos += size
		}
		p.countKeys(1)
		p.marks.key(p.nextOffset())
		inOrder.Add(p.key())
	})
	flush()
	if len(parts) == 1 {
		t.Keys = *parts[0]
	} else {
		p.keys.parts[t] = parts
	}
}

// leadingKeys measures the leading part of text that looks like keys, each with a comma and another key after it.
// A key is known by opening as the first does, which holds for minified and indented files alike.
func leadingKeys(text []byte) (size, count int) {
	const longestKey, longestOpening = 4096, 128
	name := bytes.IndexByte(text[:min(len(text), longestOpening)], ':')
	if name < 0 {
		return 0, 0
	}
	opening := text[:name]
	for at := 1; ; at++ {
		brace := bytes.IndexByte(text[at:min(len(text), max(at, size+longestKey))], '{')
		if brace < 0 {
			return size, count
		}
		at += brace
		if bytes.HasPrefix(text[at:], opening) {
			before := at - 1
			for text[before] <= ' ' {
				before--
			}
			if text[before] != ',' {
				return size, count
			}
			size, count = at, count+1
		}
	}
}

func (p *pass) readElsewhere(size, count int) *doc.Keys {
	if p.keys.workers == nil {
		p.keys.workers, p.keys.parts = new(errgroup.Group), map[*doc.Track][]*doc.Keys{}
		p.keys.workers.SetLimit(runtime.GOMAXPROCS(0))
	}
	buffer, _ := batchBuffers.Get().(*[]byte)
	*buffer = append((*buffer)[:0], p.window[p.pos:p.pos+size]...)
	r := keyReader{reader: reader{scanner: scanner{window: *buffer, depth: p.depth}, fileVersion: p.fileVersion}, rate: p.rate}
	part := new(doc.Keys)
	p.keys.workers.Go(func() error {
		defer batchBuffers.Put(buffer)
		*part = doc.FillKeys(count, func(k *doc.Keyframe) {
			*k = r.key()
			if !r.take(',') {
				r.stop(errLayout)
			}
		})
		if r.peek() != endOfText {
			r.stop(errLayout)
		}
		return r.err
	})
	return part
}

// countKeys is called with the reader at the first of n more keys.
func (p *pass) countKeys(n int) {
	p.keys.count += n
	if p.keys.count > MaxKeys {
		p.overLimit(p.offset(), tooManyKeys)
	} else if p.keys.count > keysBeforeCounting {
		p.countAllKeys()
		p.layout.counted = true // even if this key gave nothing to count
	}
}

// countAllKeys counts, once, the time member as the next key spells it.
func (p *pass) countAllKeys() {
	const shortestKey, nearby = len(`{"frameNumber":0},`), 4096
	if p.layout.counted || p.src.size < int64(MaxKeys*shortestKey) {
		return
	}
	text := p.ahead(nearby)
	for _, name := range [...]string{`"framenumber"`, `"timeseconds"`} {
		for at := range min(len(text), nearby) - len(name) {
			if spelling := text[at : at+len(name)]; bytes.EqualFold(spelling, []byte(name)) {
				p.layout.counted = true
				if p.src.holdsMore(string(spelling), MaxKeys) {
					p.overLimit(p.offset(), tooManyKeys)
				}
				return
			}
		}
	}
}

// finish gives each track its keys, and reports whether every guess was right.
func (l *keyLists) finish() bool {
	if l.workers != nil && l.workers.Wait() != nil {
		return false
	}
	for t, parts := range l.parts {
		var all doc.KeysBuilder
		for _, part := range parts {
			all.AddAll(*part)
		}
		t.Keys = all.Keys()
	}
	return true
}
