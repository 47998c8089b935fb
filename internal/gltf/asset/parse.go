package asset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The limits of a file. Those on the JSON bound the memory that parsing it takes.
const (
	maxFileBytes = 2 << 30
	maxNodes     = 200_000
	maxJSONBytes = 256 << 20
	maxDepth     = 64
	maxObjects   = 2_000_000
	maxValues    = 12_000_000
	maxNameBytes = 1 << 20
)

var errTooManyNodes = errors.New("has more nodes than the limit of 200,000")

func parse(data []byte, root *Root) error {
	text, err := plainJSON(data)
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errors.New("is not glTF: it is neither a JSON object nor a GLB")
	}
	if at, err := checkSize(text); err != nil {
		return fmt.Errorf("%s: %w", place(text, at), err)
	}
	if err := json.Unmarshal(text, root, jsontext.AllowInvalidUTF8(true)); errors.Is(err, errTooManyNodes) {
		return errTooManyNodes
	} else if err != nil {
		// Another version has another layout, and its number is the better thing to report.
		var outline struct {
			Asset *Info `json:"asset"`
		}
		if json.Unmarshal(text, &outline) == nil {
			return cmp.Or(checkVersion(outline.Asset), explain(text, err))
		}
		return explain(text, err)
	}
	return cmp.Or(checkVersion(root.Asset), checkExtensions(root), checkNames(root))
}

func checkVersion(info *Info) error {
	switch {
	case info == nil || info.Version == "":
		return errors.New("is not glTF 2: it has no asset.version")
	case info.Version != "2" && !strings.HasPrefix(info.Version, "2."):
		return fmt.Errorf("is glTF %.20q; only version 2 can be read", info.Version)
	case info.MinVersion != "" && info.MinVersion != "2.0":
		return fmt.Errorf("needs a reader of glTF %.20q; this one reads 2.0", info.MinVersion)
	}
	return nil
}

// checkSize counts what parsing would have to store, and returns where a limit was passed.
func checkSize(text []byte) (int, error) {
	var depth, objects, values int
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = endOfString(text, i)
		case '{':
			objects++
			depth++
		case '[':
			depth++
		case '}', ']':
			depth--
		case 'n': // a null in a list takes the room of an object
			objects++
		case ',':
			values++
		default:
			continue
		}
		switch {
		case depth > maxDepth:
			return i, errors.New("the JSON is nested deeper than the limit of 64")
		case objects > maxObjects:
			return i, errors.New("the JSON has more objects than the limit of 2 million")
		case values > maxValues:
			return i, errors.New("the JSON has more values than the limit of 12 million")
		}
	}
	return 0, nil
}

// endOfString returns the position of the quote that closes the one at start, or the end.
func endOfString(text []byte, start int) int {
	for at := start; ; {
		next := bytes.IndexByte(text[at+1:], '"')
		if next < 0 {
			return len(text)
		}
		at += 1 + next
		if escapes := at - len(bytes.TrimRight(text[:at], `\`)); escapes%2 == 0 {
			return at
		}
	}
}

func checkNames(root *Root) error {
	for i := range root.Nodes {
		if len(root.Nodes[i].Name) > maxNameBytes {
			return fmt.Errorf("the name of node %d is longer than the limit of 1 MiB", i)
		}
	}
	for i := range root.Animations {
		if len(root.Animations[i].Name) > maxNameBytes {
			return fmt.Errorf("the name of animation %d is longer than the limit of 1 MiB", i)
		}
	}
	return nil
}

// explain words a parser's error for someone who has the file, not this program, before them.
func explain(text []byte, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s: the JSON is cut off", place(text, len(text)))
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("%s: the JSON is broken: %w", place(text, int(syntax.ByteOffset)), syntax.Err)
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok && meaning.GoType != nil {
		return fmt.Errorf("%s: %.200s must be %s", place(text, int(meaning.ByteOffset)), meaning.JSONPointer, describe(meaning.GoType))
	}
	return err
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int64:
		return "a whole number from 0 to 2^48"
	case reflect.Float64:
		return "a finite number"
	case reflect.Array:
		return fmt.Sprintf("a list of %d numbers", t.Len())
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	default:
		return "an object"
	}
}

func place(text []byte, offset int) string {
	before := text[:min(offset, len(text))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column+1)
}
