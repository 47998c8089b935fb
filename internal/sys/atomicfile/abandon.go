package atomicfile

import (
	"errors"
	"os"
	"sync"
)

var errEnding = errors.New("the program is ending")

// pending holds how to remove each temporary file and folder that exists now.
var pending struct {
	sync.Mutex
	removers  map[*func()]bool
	abandoned bool
}

// track calls create, and returns its remover, which Abandon calls if nobody has yet.
func track(create func() (remove func(), err error)) (func(), error) {
	pending.Lock()
	defer pending.Unlock()
	if pending.abandoned {
		return nil, errEnding
	}
	remove, err := create()
	if err != nil {
		return nil, err
	}
	remove = sync.OnceFunc(remove)
	if pending.removers == nil {
		pending.removers = map[*func()]bool{}
	}
	pending.removers[&remove] = true
	return func() {
		remove()
		pending.Lock()
		defer pending.Unlock()
		delete(pending.removers, &remove)
	}, nil
}

// Abandon removes the temporary files of all writes in progress, which then fail, as do later ones.
// A program calls it before it exits without waiting for its writers.
func Abandon() {
	pending.Lock()
	defer pending.Unlock()
	pending.abandoned = true
	for remove := range pending.removers {
		(*remove)()
	}
}

// TempDir is os.MkdirTemp for a folder that remove, or Abandon, deletes with its content.
func TempDir(parent, pattern string) (folder string, remove func(), err error) {
	remove, err = track(func() (func(), error) {
		folder, err = os.MkdirTemp(parent, pattern)
		return func() {
			// Under Abandon a writer may still add a file, which makes one attempt fail.
			_ = whileBlocked(func(err error) bool { return err != nil }, patience, func() error { return removeAll(folder) })
		}, err
	})
	return folder, remove, err
}
