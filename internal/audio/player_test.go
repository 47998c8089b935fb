package audio

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/gopxl/beep/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine"
)

type fakeOutput struct {
	stream beep.Streamer
	starts int
}

func (o *fakeOutput) Play(s beep.Streamer) { o.stream, o.starts = s, o.starts+1 }
func (o *fakeOutput) Stop()                { o.stream = nil }

// pull takes samples as a device would, and returns the first.
func (o *fakeOutput) pull(n int) float64 {
	samples := make([][2]float64, n)
	o.stream.Stream(samples)
	return samples[0][0] * fullScale
}

func TestPlayerKeepsInStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out, d := new(fakeOutput), sequence([]key{{0, "ramp"}})
		player := NewPlayer(func() (Output, error) { return out, nil })
		soundtrack, settings := scoreOf(d), engine.Settings{Loop: true, Rate: 1}
		require.NoError(t, player.Sync(soundtrack, settings, engine.Cursor{}))
		synctest.Wait()

		playback, cursor := engine.NewPlayback(engine.Compile(d)), playing(0, 1, engine.Forward)
		for range 200 {
			require.NoError(t, player.Sync(soundtrack, settings, cursor))
			out.pull(800)
			cursor = playback.Tick(settings, cursor, 1.0/60).Cursor
		}
		assert.Equal(t, 1, out.starts, "three laps in step need no restart")

		for i, change := range []struct {
			name string
			make func()
			want float64
		}{
			{"a jump", func() { cursor.Frame = 1 }, 1601},
			{"drift", func() { out.pull(9600) }, 1601},
			{"an edit", func() { soundtrack = scoreOf(sequence([]key{{1, "ramp"}})) }, 1},
			{"a new range", func() { settings.EndFrame, cursor.Frame = 20, 2 }, 1601},
			{"a turn", func() { cursor.Direction = engine.Reverse }, 1600},
			{"a new rate", func() { cursor.Rate = 2 }, 1599},
			{"a new gain", func() { player.Gain = 2 }, 3198},
		} {
			change.make()
			require.NoError(t, player.Sync(soundtrack, settings, cursor))
			assert.Equal(t, i+2, out.starts, change.name)
			assert.InDelta(t, change.want, out.pull(1), 1e-6, change.name)
		}

		cursor.Status = engine.Paused
		require.NoError(t, player.Sync(soundtrack, settings, cursor))
		assert.Nil(t, out.stream)
	})
}

func TestWithNoDeviceThePlayerSaysSoOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opens, answer := 0, make(chan error)
		player := NewPlayer(func() (Output, error) { opens++; return nil, <-answer })
		ticks := func(soundtrack *Soundtrack) (errs []error) {
			for range 5 {
				if err := player.Sync(soundtrack, engine.DefaultSettings(), playing(0, 1, engine.Forward)); err != nil {
					errs = append(errs, err)
				}
				synctest.Wait()
			}
			return errs
		}
		assert.Empty(t, ticks(scoreOf(sequence())))
		assert.Zero(t, opens, "a silent document opens no device")

		soundtrack, cause := scoreOf(sequence([]key{{0, "ramp"}})), errors.New("no card")
		assert.Empty(t, ticks(soundtrack), "a device that hangs holds nothing up")
		answer <- cause
		errs := ticks(soundtrack)
		require.Len(t, errs, 1)
		require.ErrorIs(t, errs[0], cause)
		assert.Equal(t, 1, opens)
	})
}
