package movie

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"cueline/internal/pose"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/parallel"
)

// writePNGs draws on all cores into a hidden folder, and moves the frames out only when all are there.
func writePNGs(ctx context.Context, scene *pose.Scene, path string, o Options) ([]string, error) {
	renderers := sync.Pool{New: func() any { return newRenderer(scene, o) }}
	encode := func(w io.Writer, i int) error {
		r := renderers.Get().(*renderer)
		defer renderers.Put(r)
		return png.Encode(w, r.draw(i))
	}
	if o.Start == o.End {
		err := parallel.Try(ctx, 1, func(int) error {
			return atomicfile.Write(path, func(w io.Writer) error { return encode(w, 0) })
		})
		if err != nil {
			return nil, err
		}
		return []string{path}, nil
	}

	names, err := frameNames(path, o)
	if err != nil {
		return nil, err
	}
	staging, remove, err := atomicfile.TempDir(filepath.Dir(path), ".cueline-render-")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	defer remove()
	staged := func(i int) string { return filepath.Join(staging, filepath.Base(names[i])) }
	err = parallel.Try(ctx, len(names), func(i int) error {
		f, err := os.Create(staged(i))
		if err == nil {
			err = errors.Join(encode(f, i), f.Close())
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", names[i], err)
		}
		return nil
	})
	for i := 0; err == nil && i < len(names); i++ {
		err = os.Rename(staged(i), names[i])
	}
	if err != nil {
		return nil, err
	}
	return names, nil
}

// Files returns the files that a render to path would write.
func Files(path string, o Options) ([]string, error) {
	if o.Start == o.End || !strings.EqualFold(filepath.Ext(path), ".png") {
		return []string{path}, nil
	}
	return frameNames(path, o)
}

// frameNames turns shot.png into shot.0000.png and so on, and checks that each can take a file.
func frameNames(path string, o Options) ([]string, error) {
	extension, digits := filepath.Ext(path), max(4, len(strconv.Itoa(o.End)))
	names := make([]string, o.Frames())
	for i := range names {
		names[i] = fmt.Sprintf("%s.%0*d%s", strings.TrimSuffix(path, extension), digits, o.frame(i), extension)
		if info, err := os.Lstat(names[i]); err == nil && info.IsDir() {
			return nil, fmt.Errorf("cannot write %s: it is a folder", names[i])
		}
	}
	return names, nil
}
