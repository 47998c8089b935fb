package persistence

import (
	"bytes"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"cueline/doc"
)

const (
	// batchLines is the fewest keys worth handing to another core.
	batchLines = 64
	// keysBeforeCounting is when the rest of the file's keys are counted, so that
	// too many are refused before they fill the memory.
	keysBeforeCounting = 1_200_000
	tooManyKeys        = "the file is over the limit of 10 million keys"
)

// keyLists gathers the keys of all tracks. Runs of lines that look like one key
// each are read on other cores. If such a guess proves wrong, or finds a fault,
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
	p.list(MaxKeys+1, func(int) {
		for !p.layout.sequential && p.peek() == '{' {
			size, lines := keyLines(p.ahead(windowBytes / 4))
			if lines < batchLines {
				break
			}
			p.countKeys(lines)
			if p.err != nil {
				return
			}
			flush()
			parts = append(parts, p.readElsewhere(size, lines))
			p.pos += size
			if p.peek() == ']' { // the last line's comma was a trailing one
				return
			}
		}
		p.countKeys(1)
		p.marks.key(p.nextOffset())
		inOrder.Add(p.key())
	})
	if flush(); len(parts) == 1 {
		t.Keys = *parts[0]
	} else {
		p.keys.parts[t] = parts
	}
}

// keyLines measures the leading lines of text that look like a key and a comma.
func keyLines(text []byte) (size, lines int) {
	for {
		end := bytes.IndexByte(text[size:min(len(text), size+1024)], '\n')
		if end < 0 {
			return size, lines
		}
		line := bytes.TrimSpace(text[size : size+end])
		if !bytes.HasPrefix(line, []byte(`{"`)) || !bytes.HasSuffix(line, []byte("},")) {
			return size, lines
		}
		size, lines = size+end+1, lines+1
	}
}

func (p *pass) readElsewhere(size, lines int) *doc.Keys {
	if p.keys.workers == nil {
		p.keys.workers, p.keys.parts = new(errgroup.Group), map[*doc.Track][]*doc.Keys{}
		p.keys.workers.SetLimit(runtime.GOMAXPROCS(0))
	}
	buffer, _ := batchBuffers.Get().(*[]byte)
	*buffer = append((*buffer)[:0], p.window[p.pos:p.pos+size]...)
	r := keyReader{reader: reader{scanner: scanner{window: *buffer, depth: p.depth}}, rate: p.rate}
	part := new(doc.Keys)
	p.keys.workers.Go(func() error {
		defer batchBuffers.Put(buffer)
		*part = doc.FillKeys(lines, func(k *doc.Keyframe) {
			if *k = r.key(); !r.take(',') {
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
	if p.keys.count += n; p.keys.count > MaxKeys {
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
				if p.layout.counted = true; p.src.holdsMore(string(spelling), MaxKeys) {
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
