// Package filewatch polls files for changes.
package filewatch

import (
	"context"
	"io/fs"
	"os"
	"time"
)

// Interval is how long a Poller waits between two polls, unless it is woken.
const Interval = time.Second

// Poller calls a function again and again, on a goroutine of its own.
type Poller struct {
	wake    chan struct{}
	stop    context.CancelFunc
	stopped chan struct{}
}

// Start calls poll after each Interval and each Wake, with a context that Stop cancels.
func Start(poll func(ctx context.Context)) *Poller {
	ctx, stop := context.WithCancel(context.Background())
	p := &Poller{wake: make(chan struct{}, 1), stop: stop, stopped: make(chan struct{})}
	go func() {
		defer close(p.stopped)
		for {
			select {
			case <-ctx.Done():
				return
			case <-p.wake:
			case <-time.After(Interval):
			}
			poll(ctx)
		}
	}()
	return p
}

// Wake asks for a poll as soon as the one in progress has ended. It never blocks.
func (p *Poller) Wake() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Stop ends the polling. A poll may still be in progress.
func (p *Poller) Stop() { p.stop() }

// Wait returns once the last poll after Stop has ended.
func (p *Poller) Wait() { <-p.stopped }

// SameContent reports whether a file was neither written nor replaced between two stats. Nil is a missing file.
func SameContent(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == nil && now == nil
	}
	return os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime())
}

// Unchanged is SameContent that also compares permissions, since an unreadable file may have become readable.
func Unchanged(was, now fs.FileInfo) bool {
	return SameContent(was, now) && (was == nil || was.Mode() == now.Mode())
}
