package selected

import (
	"context"
	"maps"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/sys/parallel"
)

// batchKeys is about how many keys are edited between two looks at the context.
const batchKeys = 30_000

// InBatches is Edit for a change that treats each property on its own. It reports its progress, and stops when cancelled.
func (s Scope) InBatches(change func(d *doc.Document, keys doc.KeySet) (*doc.Document, error)) session.LongEdit {
	return func(ctx context.Context) session.Edit {
		return func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			batches, selection, split := s.batches(), doc.KeySet{}, false
			for i, batch := range batches {
				if err := ctx.Err(); err != nil {
					return nil, nil, err
				}
				out, keys, err := batch.Edit(change)(d, policy)
				if err != nil {
					return nil, nil, err
				}
				d, split = out, split || keys != nil
				if keys == nil {
					keys = batch.selectedKeys()
				}
				maps.Copy(selection, keys)
				parallel.Report(ctx, float64(i+1)/float64(len(batches)))
			}
			if !split {
				selection = nil
			}
			return d, selection, nil
		}
	}
}

// batches divides the scope, and keeps the channels of a property together. There is at least one.
func (s Scope) batches() []Scope {
	empty := s
	empty.Tracks = nil
	batches, size := []Scope{empty}, 0
	batchOf := map[[2]string]int{}
	for _, t := range s.Tracks {
		property := [2]string{t.BindingID, t.Path}
		if _, known := batchOf[property]; !known {
			if size >= batchKeys {
				batches, size = append(batches, empty), 0
			}
			batchOf[property] = len(batches) - 1
		}
		batch := &batches[batchOf[property]]
		batch.Tracks = append(batch.Tracks, t)
		size += t.Keys.Len()
	}
	return batches
}

func (s Scope) selectedKeys() doc.KeySet {
	keys := doc.KeySet{}
	for _, t := range s.Tracks {
		if ids := s.keys[t.ID]; ids != nil {
			keys[t.ID] = ids
		}
	}
	return keys
}
