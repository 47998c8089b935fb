package asset

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cueline/internal/sys/filewatch"
	"cueline/internal/sys/spelling"
)

const lfsPointer = "version https://git-lfs"

var (
	errLFSPointer = errors.New("is a Git LFS pointer, not the file itself; run `git lfs pull`")
	errNoData     = errors.New("has no URI, and is not the binary chunk of a GLB")
	errMissing    = errors.New("is missing; it belongs beside the glTF file")
	errOutside    = errors.New("lies outside the folder of the glTF file; only files in or below it are read")
	uriScheme     = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|//)`)
)

// maxURIBytes is beyond the longest path of any system, even percent-encoded.
const maxURIBytes = 1 << 16

func (f *File) findBuffer(i int) (span, error) {
	uri := f.Buffers[i].URI
	var content span
	var err error
	switch {
	case uri == "" && i == 0 && f.binary != nil:
		content = *f.binary
	case uri == "":
		err = errNoData
	default:
		content, err = f.find(uri)
	}
	if err != nil {
		return span{}, fmt.Errorf("buffer %d %w", i, err)
	}
	if claimed := int64(f.Buffers[i].ByteLength); claimed > content.size {
		if head, err := content.slice(0, min(content.size, int64(len(lfsPointer)))).bytes(); err == nil && string(head) == lfsPointer {
			return span{}, fmt.Errorf("buffer %d %w", i, errLFSPointer)
		}
		return span{}, fmt.Errorf("buffer %d claims %d bytes, but has only %d", i, claimed, content.size)
	}
	return content, nil
}

// Image returns the encoded bytes of an image.
func (f *File) Image(i Whole) (*io.SectionReader, error) {
	if i >= Whole(len(f.Images)) {
		return nil, fmt.Errorf("image %d does not exist", i)
	}
	var content span
	var err error
	switch image := f.Images[i]; {
	case image.BufferView == nil:
		content, err = f.find(image.URI)
	case *image.BufferView >= Whole(len(f.BufferViews)):
		err = fmt.Errorf("is in buffer view %d, which does not exist", *image.BufferView)
	default:
		if content, err = f.view(*image.BufferView); err != nil {
			err = fmt.Errorf("cannot be read: %w", err)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("image %d %w", i, err)
	}
	return io.NewSectionReader(content.source, content.offset, content.size), nil
}

// Companions returns the paths of the other files that this one names and may read, there or not.
func (f *File) Companions() (paths []string) {
	add := func(uri string) {
		if name, err := f.localName(uri); err == nil {
			paths = append(paths, filepath.Join(f.folder, name))
		}
	}
	for _, buffer := range f.Buffers {
		add(buffer.URI)
	}
	for _, image := range f.Images {
		add(image.URI)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (f *File) find(uri string) (span, error) {
	if strings.EqualFold(uri[:min(len(uri), len("data:"))], "data:") {
		return decodeDataURI(uri)
	}
	content, err := f.findFile(uri)
	if err != nil {
		return span{}, fmt.Errorf("(%.200q) %w", uri, err)
	}
	return content, nil
}

func decodeDataURI(uri string) (span, error) {
	header, payload, found := strings.Cut(uri, ",")
	payload, err := url.PathUnescape(payload)
	if !found || err != nil {
		return span{}, errors.New("has a damaged data URI")
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return memorySpan([]byte(payload)), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return span{}, fmt.Errorf("has a damaged data URI: %w", err)
	}
	return memorySpan(data), nil
}

// localName returns the path from the folder that a URI spells.
func (f *File) localName(uri string) (string, error) {
	switch {
	case uri == "":
		return "", errors.New("names no file")
	case len(uri) > maxURIBytes:
		return "", errors.New("is too long to name a file")
	case uriScheme.MatchString(uri):
		return "", errors.New("is an address; only data URIs and files in or below the folder of the glTF file are read")
	case f.folder == "":
		return "", errors.New("is a separate file, so the glTF must be opened by its path")
	}
	name, err := url.PathUnescape(uri)
	switch {
	case err != nil || strings.Contains(name, `\`):
		return "", errors.New("is not a valid URI; write / between folders, and %25 for a percent sign")
	case !filepath.IsLocal(name):
		return "", errOutside
	}
	return filepath.FromSlash(name), nil
}

// findFile finds the file that a URI names, which must be in or below the folder
// once every link is followed.
func (f *File) findFile(uri string) (span, error) {
	name, err := f.localName(uri)
	if err != nil {
		return span{}, err
	}
	folder, err := filepath.EvalSymlinks(f.folder)
	if err != nil {
		return span{}, unreadable(err)
	}
	path, err := filepath.EvalSymlinks(filepath.Join(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return span{}, cmp.Or(spelling.Check(filepath.Join(folder, name)), errMissing)
	}
	if err != nil {
		return span{}, unreadable(err)
	}
	if within, err := filepath.Rel(folder, path); err != nil || !filepath.IsLocal(within) {
		return span{}, errOutside
	}
	return fileSpan(path)
}

// diskFile opens its file for each read, so that a File holds nothing that must be closed.
type diskFile struct {
	path string
	seen fs.FileInfo
}

func fileSpan(path string) (span, error) {
	info, err := os.Stat(path)
	if err != nil {
		return span{}, cmp.Or(spelling.Check(path), unreadable(err))
	}
	if !info.Mode().IsRegular() { // a pipe or a device could block for ever
		return span{}, errors.New("is not an ordinary file")
	}
	return span{source: diskFile{path, info}, size: info.Size()}, nil
}

func (d diskFile) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(d.path)
	if err != nil {
		return 0, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	if now, err := file.Stat(); err != nil || !filewatch.SameContent(d.seen, now) {
		return 0, fmt.Errorf("%s changed on disk while it was being read; open it again", filepath.Base(d.path))
	}
	return file.ReadAt(p, offset)
}

// unreadable drops the path from a system error, since the caller names the file.
func unreadable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}
