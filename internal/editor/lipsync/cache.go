package lipsync

import (
	"crypto/sha256"
	"io/fs"

	lru "github.com/hashicorp/golang-lru/v2"

	"cueline/doc"
	"cueline/internal/speech"
)

// A translation's lip sync is made again for each variant and after each edit, so the costly steps keep their results for this many lines.
const cachedLines = 2048

var (
	analyses, _ = lru.New[soundPart, analysis](cachedLines) // only a size below 1 is an error
	// reductions goes by the digest of all that is reduced.
	reductions, _ = lru.New[[sha256.Size]byte, []*doc.Track](cachedLines)
)

// soundPart is the seconds of a file that a line plays.
type soundPart struct {
	file     string
	from, to float64
}

// analysis is the motion for a file as it once was.
type analysis struct {
	info   fs.FileInfo
	motion speech.Motion
}
