package ui

import (
	"time"

	"fyne.io/fyne/v2"

	"cueline/engine"
	"cueline/internal/audio"
	"cueline/internal/audio/device"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

// playback is the clock and the sound that follow the playhead.
type playback struct {
	editor *editor
	sounds *audio.Library
	player *audio.Player
	// clock ticks with each frame of the window while the playhead runs.
	clock    *fyne.Animation
	lastTick time.Time
}

func newPlayback(e *editor) *playback {
	loaded := func() {
		e.shell.Post(func() {
			e.checking.Outdate() // a voice may have another length
			e.changed(session.Edited)
		})
	}
	p := &playback{editor: e, sounds: audio.NewLibrary(loaded), player: audio.NewPlayer(device.Open)}
	p.player.AudibleScrub = e.app.Preferences().BoolWithFallback(prefAudibleScrub, true)
	return p
}

const prefAudibleScrub = "audibleScrub"

func soundSwitchCommands(e *editor) []command.Command {
	player := e.playback.player
	return []command.Command{{
		ID: "play.audible-scrub", Label: "Audible Scrubbing",
		Checked: func() bool { return player.AudibleScrub },
		Run: command.Do(func() {
			player.AudibleScrub = !player.AudibleScrub
			e.app.Preferences().SetBool(prefAudibleScrub, player.AudibleScrub)
		}),
	}}
}

func (p *playback) close() {
	p.player.Stop()
	p.sounds.Close()
}

func (p *playback) changed(c session.Change) {
	e := p.editor
	if c&(session.Edited|session.Settled) != 0 {
		e.context.Soundtrack = p.sounds.Soundtrack(e.session.Program(), e.files.Path())
	}
	soundtrack := e.context.Soundtrack
	transport := e.session.Transport()
	if transport.OnEdit() {
		soundtrack = soundtrack.Edit()
	}
	clock := transport.Clock()
	if transport.Holding() { // or the sound would start again and again
		clock.Status = engine.Paused
	}
	if err := p.player.Sync(soundtrack, transport.Settings(), clock); err != nil {
		e.SetStatus(words.Sentence(err.Error()))
	}
	p.runClock()
}

func (p *playback) runClock() {
	switch playing := p.editor.session.Playing(); {
	case playing && p.clock == nil:
		p.lastTick = time.Now()
		p.clock = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
			now := time.Now()
			elapsed := now.Sub(p.lastTick)
			p.lastTick = now
			p.editor.session.Transport().Tick(elapsed.Seconds())
		}}
		p.clock.Start()
	case !playing && p.clock != nil:
		p.clock.Stop()
		p.clock = nil
	}
}
