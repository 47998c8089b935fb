package audio

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"time"

	"cueline/engine"
	"cueline/internal/sys/ffmpeg"
	"cueline/internal/sys/filewatch"
)

const (
	// announceEvery spaces the calls of the listener while many files load.
	announceEvery = 100 * time.Millisecond
	// roomSamples is what all of a document's clips may hold: 55 minutes at 48 kHz, or 600 MiB.
	roomSamples = 55 * 60 * 48_000
)

var errNoRoom = errors.New("with it, the sequence's sounds are over the limit of 55 minutes at 48 kHz in all")

// Library keeps the clips of one open document. All work with the disk happens
// in the background, so that its methods never wait. It is safe for concurrent use.
type Library struct {
	changed func()
	poller  *filewatch.Poller
	room    int64

	mu         sync.Mutex
	program    *engine.Program
	path       string
	soundtrack *Soundtrack
	// stale says that files has changed since the soundtrack was made.
	stale  bool
	wanted []string
	// files is written by the background goroutine alone, which may therefore read it with no lock.
	files map[string]file
}

// file is what is known of one path.
type file struct {
	path string
	info fs.FileInfo
	clip *Clip
	err  error
	// needs is the samples for which there was no room.
	needs int64
}

// NewLibrary returns an empty library. It calls changed, on a goroutine of its
// own, when a file has loaded, failed, changed or gone, and Soundtrack has news.
func NewLibrary(changed func()) *Library { return newLibrary(changed, roomSamples) }

func newLibrary(changed func(), room int64) *Library {
	l := &Library{changed: changed, room: room, files: map[string]file{}}
	l.poller = filewatch.Start(l.refresh)
	return l
}

// Close ends the background work, and waits for it. It must not be called from changed.
func (l *Library) Close() {
	l.poller.Stop()
	l.poller.Wait()
}

// Soundtrack returns the sound of p, whose files are named from the folder of
// sequencePath, and starts to load what is missing. It returns the same pointer
// until the sound changes, and is cheap enough for every edit and every tick.
func (l *Library) Soundtrack(p *engine.Program, sequencePath string) *Soundtrack {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p == l.program && sequencePath == l.path && !l.stale {
		return l.soundtrack
	}
	l.program, l.path = p, sequencePath
	o := outlineOf(p, sequencePath)
	if l.soundtrack != nil && !l.stale && o.equal(&l.soundtrack.outline) {
		return l.soundtrack
	}
	l.wanted, l.stale = nil, false
	l.soundtrack = o.soundtrack(func(path string) (*Clip, error) {
		l.wanted = append(l.wanted, path)
		f, known := l.files[path]
		if !known {
			l.poller.Wake()
		}
		return f.clip, f.err
	})
	return l.soundtrack
}

// refresh brings the files that the soundtrack wants up to date with the disk, and forgets the others.
func (l *Library) refresh(ctx context.Context) {
	wanted, free := l.prune()
	news, announced := false, time.Time{}
	announce := func() {
		if news && ctx.Err() == nil {
			news, announced = false, time.Now()
			l.changed()
		}
	}
	defer announce()
	for _, fresh := range survey(wanted) {
		old := l.files[fresh.path]
		canLoadNow := old.needs > 0 && old.needs <= free || errors.Is(old.err, ffmpeg.ErrMissing) && ffmpeg.Installed()
		if old.matches(fresh) && !canLoadNow {
			continue
		}
		free += old.samples()
		if fresh.err == nil {
			if time.Since(announced) > announceEvery {
				announce()
			}
			fresh.load(ctx, free)
		}
		if ctx.Err() != nil {
			return
		}
		free -= fresh.samples()
		l.mu.Lock()
		l.files[fresh.path], l.stale, news = fresh, true, true
		l.mu.Unlock()
	}
}

// survey looks at each path. The missing and the small come first, so that they do not wait for a long clip.
func survey(paths []string) []file {
	files := make([]file, len(paths))
	for i, path := range paths {
		info, err := stat(path)
		files[i] = file{path: path, info: info, err: err}
	}
	size := func(f file) int64 {
		if f.info == nil {
			return 0
		}
		return f.info.Size()
	}
	slices.SortStableFunc(files, func(a, b file) int { return cmp.Compare(size(a), size(b)) })
	return files
}

// prune drops the files that are not wanted, and returns the room that is left.
func (l *Library) prune() (wanted []string, free int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kept, free := make(map[string]file, len(l.wanted)), l.room
	for _, path := range l.wanted {
		if _, repeated := kept[path]; !repeated {
			if f, known := l.files[path]; known {
				kept[path], free = f, free-f.samples()
			}
		}
	}
	l.files = kept
	return l.wanted, free
}

func (f *file) load(ctx context.Context, free int64) {
	f.err = withSource(ctx, f.path, func(s *source) (err error) {
		if s.length > free {
			f.needs = s.length
			return errNoRoom
		}
		f.clip, err = s.clip(ctx)
		return err
	})
}

func (f file) samples() int64 {
	if f.clip == nil {
		return 0
	}
	return int64(len(f.clip.samples))
}

// matches reports whether a fresh look at the disk shows what was seen before.
func (f file) matches(fresh file) bool {
	if f.info == nil || fresh.info == nil {
		return f.info == nil && f.err != nil && fresh.err != nil && f.err.Error() == fresh.err.Error()
	}
	return filewatch.Unchanged(f.info, fresh.info)
}
