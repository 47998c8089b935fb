package parallel

import "sync"

// Scratch lends out working lists, so that work on a thousand tracks needs only one
// for each core, and leaves little for the collector. The zero Scratch is ready.
type Scratch[T any] struct{ pool sync.Pool }

// Get returns an empty list, perhaps with room.
func (s *Scratch[T]) Get() []T {
	if list, ok := s.pool.Get().(*[]T); ok {
		return (*list)[:0]
	}
	return nil
}

// Put takes back a list that nothing refers to any more. It lets a very long one go, which would hold much memory for little use.
func (s *Scratch[T]) Put(list []T) {
	const longest = 1 << 16
	if cap(list) <= longest {
		s.pool.Put(&list)
	}
}
