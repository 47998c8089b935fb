// Package device opens the computer's sound output. It needs cgo on Linux, so
// only the editor imports it.
package device

import (
	"sync"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/speaker"

	"cueline/internal/audio"
)

// buffered is how far the sound lags the picture at most. Less would crackle on a busy machine.
const buffered = 60 * time.Millisecond

// Open returns the default output. It suits audio.NewPlayer.
func Open() (audio.Output, error) {
	if err := start(); err != nil {
		return nil, err
	}
	return output{}, nil
}

// start runs once, since the driver can be opened only once in a process.
var start = sync.OnceValue(func() error {
	silenceDriver()
	if err := speaker.Init(audio.SampleRate, audio.SampleRate.N(buffered)); err != nil {
		return noDevice{err}
	}
	// Init succeeds with no device at all; the driver's error comes out only here.
	if err := speaker.Resume(); err != nil {
		speaker.Close()
		return noDevice{err}
	}
	return nil
})

// noDevice keeps the driver's account, which lists every device tried, out of the message.
type noDevice struct{ cause error }

func (noDevice) Error() string   { return "no sound device could be opened" }
func (e noDevice) Unwrap() error { return e.cause }

type output struct{}

func (output) Play(s beep.Streamer) {
	speaker.Clear()
	speaker.Play(s)
}

func (output) Stop() { speaker.Clear() }
