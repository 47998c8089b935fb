package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cueline/internal/sys/input"
)

// MaxFileBytes is the size of the largest project file.
const MaxFileBytes = 4 << 20

const maxDepth = 1000

// file is a project file as a tree that keeps its comments and layout.
type file struct {
	path string
	root hujson.Value
	// newlines holds the offset of each.
	newlines []int
	crlf     bool
}

func readFile(path string) (*file, error) {
	fail := func(err error) (*file, error) {
		if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
			err = pathError.Err
		}
		return nil, &input.Error{Path: path, Cause: "cannot be read: " + err.Error()}
	}
	if info, err := os.Stat(path); err != nil {
		return fail(err)
	} else if !info.Mode().IsRegular() {
		return fail(errors.New("it is not a file"))
	}
	stream, err := os.Open(path)
	if err != nil {
		return fail(err)
	}
	defer func() { _ = stream.Close() }()
	data, err := io.ReadAll(io.LimitReader(stream, MaxFileBytes+1))
	if err != nil {
		return fail(err)
	}
	return parse(path, data)
}

var syntaxError = regexp.MustCompile(`(?s)^hujson: line (\d+), column \d+: (.*)`)

func parse(path string, data []byte) (*file, error) {
	if len(data) > MaxFileBytes {
		return nil, &input.Error{Path: path, Cause: fmt.Sprintf("is over the limit of %d MB", MaxFileBytes>>20)}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &input.Error{Path: path, Cause: "is not valid UTF-16"}
	}
	f := &file{path: path, crlf: bytes.Contains(data, []byte("\r\n"))}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	if !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n') // which ends a last comment
	}
	if err := f.scan(data); err != nil {
		return nil, err
	}
	if f.root, err = hujson.Parse(data); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// scan finds the lines, and refuses what the parser would not name or could not survive.
func (f *file) scan(data []byte) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return &input.Error{Path: f.path, Cause: "is empty; delete it, or write {} in it"}
	}
	depth := 0
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		switch {
		case r == utf8.RuneError && size == 1, r == 0:
			return &input.Error{Path: f.path, Line: len(f.newlines) + 1, Cause: "the text is not UTF-8; save it as UTF-8"}
		case depth > maxDepth:
			cause := fmt.Sprintf("lists and objects are nested over %d deep", maxDepth)
			return &input.Error{Path: f.path, Line: len(f.newlines) + 1, Cause: cause}
		case r == '\n':
			f.newlines = append(f.newlines, at)
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth = max(depth-1, 0)
		}
		at += size
	}
	return nil
}

const backslashAdvice = `write a path with / or with \\`

func (f *file) explain(err error) error {
	parts := syntaxError.FindStringSubmatch(err.Error())
	if parts == nil {
		return &input.Error{Path: f.path, Cause: err.Error()}
	}
	line, _ := strconv.Atoi(parts[1])
	cause, _, _ := strings.Cut(parts[2], "\n")
	if cause = fmt.Sprintf("%.120s", cause); strings.Contains(cause, "literal") && strings.Contains(cause, `\`) {
		cause += "; " + backslashAdvice
	}
	return &input.Error{Path: f.path, Line: min(line, len(f.newlines)), Cause: cause}
}

func (f *file) line(v *hujson.Value) int { return sort.SearchInts(f.newlines, v.StartOffset) + 1 }
