package preferences

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/input"
)

const maxFileBytes = 1 << 20

// DefaultPath returns the user's file. It is where Fyne's store would have it, as in release 2.
func DefaultPath() string {
	// An account with no home has the file in the working folder.
	home, _ := os.UserHomeDir()
	root, _ := os.UserConfigDir()
	switch runtime.GOOS {
	case "windows":
		root = filepath.Join(home, "AppData", "Roaming")
	case "darwin":
		root = filepath.Join(home, "Library", "Preferences")
	}
	return filepath.Join(root, "fyne", "app.cueline.editor", "preferences.json")
}

// lock keeps other editors from the file. Where it cannot, a change of theirs may be lost, but the file is still whole.
func lock(path string) (unlock func()) {
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // a write tells if there is no folder
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	held := flock.New(strings.TrimSuffix(path, ".json") + ".lock")
	_, _ = held.TryLockContext(ctx, 2*time.Millisecond)
	return func() { _ = held.Unlock() }
}

// read returns what a file holds, which is nothing if it does not exist.
func read(path string) (values, error) {
	data, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return values{}, nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("it cannot be read: %w", failure.Err)
	}
	if err != nil {
		return nil, &input.Error{Path: path, Cause: err.Error()}
	}
	var saved values
	err = json.Unmarshal(data, &saved)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, &input.Error{Path: path, Line: line, Cause: syntax.Error()}
	}
	if err != nil || saved == nil {
		return nil, &input.Error{Path: path, Cause: "it is not a JSON object"}
	}
	for key, text := range saved {
		saved[key], _ = json.Marshal(text) // which compacts it for comparing, and cannot fail on valid JSON
	}
	return saved, nil
}

func readText(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Mode().Type()&^fs.ModeIrregular != 0:
		return nil, errors.New("it is not a plain file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is over the limit of %d MB", maxFileBytes>>20)
	}
	file, err := atomicfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err == nil && len(bytes.TrimSpace(data)) == 0 {
		err = errors.New("it is empty")
	}
	return data, err
}

func write(path string, all values) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(all)
	})
}

// setAside gives a damaged file a name that nothing has, and returns that name.
func setAside(path string) (kept string, err error) {
	for number := 1; ; number++ {
		kept = fmt.Sprintf("%s.damaged-%d.json", strings.TrimSuffix(path, ".json"), number)
		if _, err := os.Lstat(kept); err != nil {
			return filepath.Base(kept), os.Rename(path, kept)
		}
	}
}
