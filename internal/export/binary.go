package export

import (
	"context"
	"io"

	"cueline/engine/bake"
	"cueline/internal/export/cueb"
)

func writeBinary(ctx context.Context, w io.Writer, r Request) ([]string, error) {
	baked, err := Bake(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := baked.PlaceClipFiles(r); err != nil {
		return nil, err
	}
	data, err := cueb.Encode(baked.Document)
	if err != nil {
		return nil, &bake.RefusedError{Cause: err}
	}
	_, err = w.Write(data)
	return baked.notes(r), err
}
