package players_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
	"cueline/internal/export/cueb"
)

type object = map[string]any

// cFolder holds the C programs, which are built once for all tests.
var cFolder string

func TestMain(m *testing.M) {
	var err error
	if cFolder, err = os.MkdirTemp("", "cueline-c-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cFolder) }()
	m.Run()
}

var buildC = sync.OnceValues(func() ([]byte, error) {
	const flags = "CFLAGS=-g -fsanitize=address,undefined,float-cast-overflow,float-divide-by-zero -fno-sanitize-recover=all"
	return exec.Command("make", "-j2", "-C", testkit.Path("players", "c"), "BUILD="+cFolder, flags, "all", cFolder+"/drive").CombinedOutput()
})

// cProgram returns the path of a program that runs under AddressSanitizer and UBSan.
func cProgram(t *testing.T, name string) string {
	testkit.Need(t, "make", "cc")
	output, err := buildC()
	require.NoError(t, err, string(output))
	return filepath.Join(cFolder, name)
}

// run returns what a program prints.
func run(t *testing.T, folder, input string, command ...string) string {
	t.Helper()
	var messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = folder, strings.NewReader(input), &messages
	output, err := cmd.Output()
	require.NoError(t, err, messages.String())
	return string(output)
}

func decodeLines[T any](t *testing.T, text string) (lines []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var decoded T
		require.NoError(t, json.Unmarshal([]byte(line), &decoded), line)
		lines = append(lines, decoded)
	}
	return lines
}

// player is a driver of c/test or js/test, and the form of export that it is given.
type player struct{ name, extension string }

var (
	cPlayer    = player{"C", ".cueb"}
	jsPlayer   = player{"JavaScript", ".cueb"}
	allPlayers = []player{cPlayer, jsPlayer, {"JavaScript from JSON", ".json"}}
)

// script is a list of the drivers' commands, and the files that they name.
type script struct {
	folder   string
	files    int
	commands []string
}

func newScript(t *testing.T) *script { return &script{folder: t.TempDir()} }

// add writes an export in both forms, and returns its name.
func (s *script) add(t *testing.T, export []byte) string {
	s.files++
	name := fmt.Sprint(s.files)
	path := filepath.Join(s.folder, name)
	require.NoError(t, os.WriteFile(path+".json", export, 0o600))
	data, err := cueb.Encode(testkit.Open(t, path+".json"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path+".cueb", data, 0o600))
	return name
}

// export has the command export a sequence in both forms, and returns its name.
func (s *script) export(t *testing.T, sequence string, flags ...string) string {
	s.files++
	name := fmt.Sprint(s.files)
	for _, extension := range []string{".json", ".cueb"} {
		cueline(t, append([]string{"export", sequence, "-o", filepath.Join(s.folder, name+extension)}, flags...)...)
	}
	return name
}

func (s *script) command(verb, file string, args ...any) {
	s.commands = append(s.commands, fmt.Sprintln(append([]any{verb, file + "\x00"}, args...)...))
}

func (s *script) output(t *testing.T, p player) string {
	input := strings.ReplaceAll(strings.Join(s.commands, ""), "\x00", p.extension)
	if p == cPlayer {
		output := run(t, s.folder, input, cProgram(t, "drive"))
		if twin := os.Getenv("CUELINE_C_TWIN"); twin != "" { // a build for another processor, from scripts/arm64.sh
			require.Equal(t, strings.Split(output, "\n"), strings.Split(run(t, s.folder, input, twin), "\n"))
		}
		return output
	}
	testkit.Need(t, "node")
	return run(t, s.folder, input, "node", testkit.Path("players", "js", "test", "drive.js"))
}

// expectation is a line that every player is to print.
type expectation struct {
	place string
	line  any
}

func (s *script) requireOfAll(t *testing.T, want []expectation) {
	require.NotEmpty(t, want)
	for _, p := range allPlayers {
		t.Run(p.name, func(t *testing.T) {
			got := decodeLines[any](t, s.output(t, p))
			require.Len(t, got, len(want))
			for i, w := range want {
				if problem := difference(w.line, got[i]); problem != "" {
					t.Fatalf("%s: %s\nin %v", w.place, problem, got[i])
				}
			}
		})
	}
}

// difference names the first place where got lacks what want has, with numbers to 1e-7. A null must be absent.
func difference(want, got any) string {
	switch want := want.(type) {
	case object:
		members, _ := got.(object)
		for _, name := range slices.Sorted(maps.Keys(want)) {
			if problem := difference(want[name], members[name]); problem != "" {
				return "." + name + problem
			}
		}
		return ""
	case []any:
		if items, ok := got.([]any); ok && len(items) == len(want) {
			for i := range want {
				if problem := difference(want[i], items[i]); problem != "" {
					return fmt.Sprintf("[%d]%s", i, problem)
				}
			}
			return ""
		}
	case float64:
		if number, ok := got.(float64); ok && math.Abs(number-want) <= 1e-7 {
			return ""
		}
	default:
		if want == got {
			return ""
		}
	}
	return fmt.Sprintf(" is %v, and should be %v", got, want)
}

func example(name string) string { return testkit.Path("assets", "examples", name+".json") }

func words(text []string) (args []any) {
	for _, word := range text {
		args = append(args, word)
	}
	return args
}
