package audio

import (
	"fmt"

	"github.com/gopxl/beep/v2"

	"cueline/engine"
)

// maxDrift, in seconds, is how far sound and picture may part before the sound
// starts afresh. It is well over a device's buffer, by which the mix always leads.
const maxDrift = 0.12

// Output is a sound device that takes stereo at SampleRate.
type Output interface {
	// Play replaces whatever is playing.
	Play(beep.Streamer)
	Stop()
}

// Player keeps an Output in step with the transport. It is not safe for concurrent use.
type Player struct {
	// Gain multiplies the mix; it starts at 1.
	Gain float64
	// AudibleScrub makes Sync play a moment of sound from each frame that the cursor is scrubbed to.
	AudibleScrub bool

	open    func() (Output, error)
	opening chan opened
	output  Output
	playing *Mixer
	grains  grains
	// frame is where Sync last saw the cursor.
	frame float64
}

type opened struct {
	output Output
	err    error
}

// NewPlayer returns a player that calls open once, in the background, when a soundtrack first has sound.
func NewPlayer(open func() (Output, error)) *Player { return &Player{Gain: 1, open: open} }

// Sync makes the sound follow the cursor, and never waits. Call it on each tick
// and after each other change of the cursor or the soundtrack. If there is no sound
// device, one call returns the error, and the rest do nothing.
func (p *Player) Sync(soundtrack *Soundtrack, settings engine.Settings, cursor engine.Cursor) error {
	moved := cursor.Frame != p.frame
	p.frame = cursor.Frame
	if p.output == nil {
		if err := p.connect(soundtrack); p.output == nil {
			return err
		}
	}
	m := p.playing
	switch {
	case cursor.Status == engine.Scrubbing && moved && p.AudibleScrub && soundtrack.HasSound():
		p.playing = nil
		p.grains.next.Store(soundtrack.Mix(engine.Settings{}, engine.Cursor{Frame: cursor.Frame, Rate: 1}, p.Gain))
		p.output.Play(&p.grains)
	case cursor.Status != engine.Playing || !soundtrack.HasSound():
		p.Stop()
	case m == nil || m.soundtrack != soundtrack || m.gain != p.Gain ||
		m.playRange != soundtrack.playRange(settings, cursor) || m.drift(cursor.Frame) > maxDrift:
		p.playing = soundtrack.Mix(settings, cursor, p.Gain)
		p.output.Play(p.playing)
	}
	return nil
}

// Stop silences playback until Sync next sees a playing cursor. A scrub's sound ends by itself.
func (p *Player) Stop() {
	if p.playing != nil {
		p.playing = nil
		p.output.Stop()
	}
}

func (p *Player) connect(soundtrack *Soundtrack) error {
	if p.opening == nil && soundtrack.HasSound() {
		p.opening = make(chan opened, 1)
		go func() {
			output, err := p.open()
			p.opening <- opened{output, err}
		}()
	}
	select {
	case result := <-p.opening:
		if result.err != nil {
			return fmt.Errorf("playback has no sound: %w", result.err)
		}
		p.output = result.output
	default:
	}
	return nil
}
