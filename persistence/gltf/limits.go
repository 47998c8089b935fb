package gltf

import (
	"context"
	"errors"
	"sync/atomic"

	"cueline/persistence"
)

const maxTracks = 200_000

// maxKeys is the limit of a sequence file, so that whatever is imported can be saved and opened.
const maxKeys = persistence.MaxKeys

var errTooManyKeys = errors.New("needs more keys than the limit of 10 million")

// keyChecker returns a function that all cores tell how many keys they have made.
// It fails once those pass the limit, or the work is cancelled.
func keyChecker(ctx context.Context) func(keys int) error {
	var made atomic.Int64
	return func(keys int) error {
		if made.Add(int64(keys)) > maxKeys {
			return errTooManyKeys
		}
		return ctx.Err()
	}
}

// keysPerCheck is how many keys are made between looks at the context and the budget.
const keysPerCheck = 1024
