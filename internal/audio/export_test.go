package audio

import "context"

// The tests of decoding are outside the package, since testkit imports it. They see these.

type Pair = pair

var (
	ErrUnknownKind                  = errUnknownKind
	NewClip, Quantise               = newClip, quantise
	MonoWAV, WAVHeader, Chunk, LE32 = monoWAV, wavHeader, chunk, le32
)

func Decode(ctx context.Context, path string) (*Clip, error) {
	f := file{path: path}
	f.load(ctx, roomSamples)
	return f.clip, f.err
}

func (c *Clip) Samples() []Pair                           { return c.samples }
func (c *Clip) At(position float64) (left, right float64) { return c.at(position) }
