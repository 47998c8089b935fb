package bake

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/internal/audio"
	"cueline/internal/character"
	"cueline/internal/character/library"
	"cueline/internal/export/flatten"
	"cueline/internal/model/sources"
)

// Shared is the work that the exports of one sequence's variants have in common. Its Exporters may run side by side, and the
// sequence's files must not change meanwhile. They name clip files after their content, so equal ones are one file.
type Shared struct {
	// Stem starts the names of clip files.
	Stem string

	clips   clipEncoder
	seconds memo[string, float64]
	models  memo[string, []sources.File]
}

// memo computes each value once, also where several goroutines ask at the same time.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() V)()
}

func (s *Shared) soundSeconds(ctx context.Context, sequencePath, name string) float64 {
	return s.seconds.get(name, func() float64 {
		seconds, err := audio.SecondsOf(ctx, sequencePath, name)
		if err != nil { // the game may have it all the same
			return math.Inf(1)
		}
		return seconds
	})
}

// modelFiles returns a model's file, followed by its buffers and images.
func (s *Shared) modelFiles(sequencePath, name string) []sources.File {
	return s.models.get(name, func() []sources.File {
		return sources.Of(doc.New(doc.Sequence{Bindings: []doc.Binding{{Model: name}}}), sequencePath)
	})
}

func (s *Shared) clipFileName(file *flatten.ClipFile) string {
	return fmt.Sprintf("%s.%s.%.5x%s", s.Stem, file.ModelName, s.clips.encode(file).digest, flatten.ClipFileSuffix)
}

// clipEncoder remembers clip files, by their first animation.
type clipEncoder struct {
	lock  sync.Mutex
	known map[*character.Animation][]*knownClips
}

type knownClips struct {
	*flatten.ClipFile
	encoded func() *encodedClips
}

type encodedClips struct {
	data   []byte
	digest [sha256.Size]byte
	err    error
}

func (c *clipEncoder) encode(file *flatten.ClipFile) *encodedClips { return c.find(file).encoded() }

func (c *clipEncoder) find(file *flatten.ClipFile) *knownClips {
	c.lock.Lock()
	defer c.lock.Unlock()
	first := file.Animations[0]
	for _, known := range c.known[first] {
		if slices.Equal(known.Animations, file.Animations) && slices.Equal(known.Names, file.Names) {
			return known
		}
	}
	known := &knownClips{file, sync.OnceValue(func() *encodedClips {
		var data bytes.Buffer
		err := library.WriteAnimations(&data, file.Animations, file.Names)
		return &encodedClips{data.Bytes(), sha256.Sum256(data.Bytes()), err}
	})}
	if c.known == nil {
		c.known = map[*character.Animation][]*knownClips{}
	}
	c.known[first] = append(c.known[first], known)
	return known
}

// only returns an encoder that remembers those files, and no others.
func (c *clipEncoder) only(files []*flatten.ClipFile) *clipEncoder {
	kept := &clipEncoder{known: map[*character.Animation][]*knownClips{}}
	for _, file := range files {
		kept.known[file.Animations[0]] = append(kept.known[file.Animations[0]], c.find(file))
	}
	return kept
}

// clipFiles encodes the clip files of a plan, unless the last export or a shared one has.
func (x *Exporter) clipFiles(plan *flatten.Plan) (files []ClipFile, err error) {
	switch {
	case x.Shared != nil:
		x.clips = &x.Shared.clips
	case x.clips != nil:
		x.clips = x.clips.only(plan.ClipFiles)
	default:
		x.clips = new(clipEncoder)
	}
	for _, file := range plan.ClipFiles {
		encoded := x.clips.encode(file)
		if encoded.err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, encoded.err)
		}
		if !slices.ContainsFunc(files, func(f ClipFile) bool { return f.Name == file.Name }) {
			files = append(files, ClipFile{file.Name, encoded.data})
		}
	}
	return files, nil
}
