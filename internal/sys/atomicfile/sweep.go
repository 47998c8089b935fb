package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock" + tempSuffix

// lockOf returns the lock that shows that a temporary file's writer lives. It is on an empty file
// of its own: on an SMB share a locked file refuses reads and writes by any other descriptor.
func lockOf(temp string) *flock.Flock {
	// NFS locks only what is open for writing
	return flock.New(strings.TrimSuffix(temp, tempSuffix)+lockSuffix, flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// reserve returns a name for a temporary file, which sweep spares until release or the end of the process.
// On a disk with no locks nothing is held, and nothing is swept either.
func reserve(folder string) (name string, release func()) {
	for {
		name = filepath.Join(folder, tempPrefix+rand.Text()+tempSuffix)
		lock := lockOf(name)
		lockErr := lock.Lock()
		if _, err := os.Stat(lock.Path()); lockErr != nil || !errors.Is(err, fs.ErrNotExist) {
			return name, func() { removeLock(lock) }
		}
		_ = lock.Unlock() // another process swept it before it was held
	}
}

// removeLock deletes the file while it is held, so that reserve sees it gone. Windows allows that only afterwards.
func removeLock(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}

// lastSweep spares a run of writes to one folder, such as a movie's frames, a listing each.
var lastSweep struct {
	sync.Mutex
	folder string
	at     time.Time
}

// sweep removes the temporary files that killed processes left in folder.
func sweep(folder string) {
	lastSweep.Lock()
	due := lastSweep.folder != folder || time.Since(lastSweep.at) > time.Minute
	if due {
		lastSweep.folder, lastSweep.at = folder, time.Now()
	}
	lastSweep.Unlock()
	if !due {
		return
	}
	files, _ := os.ReadDir(folder) // the write itself reports a folder that is not there
	for _, file := range files {
		if !isTemp(file.Name()) || !file.Type().IsRegular() {
			continue
		}
		temp := filepath.Join(folder, strings.Replace(file.Name(), lockSuffix, tempSuffix, 1))
		lock := lockOf(temp)
		if free, _ := lock.TryLock(); free {
			_ = os.Remove(temp)
			removeLock(lock)
		}
	}
}
