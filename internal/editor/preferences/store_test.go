package preferences

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// release2 is a file as that release saved it.
const release2 = `{"light":true,"recent":["/shots/é.json","/b.json"],"size":[1400,800.5],"smooth keys":false}` + "\n"

func fileOf(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "preferences.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func open(path string) (*Store, *[]string) {
	s, problems := Open(path), new([]string)
	s.OnProblem(func(problem string) { *problems = append(*problems, problem) })
	return s, problems
}

func kept(t *testing.T, path string, number int) string {
	data, err := os.ReadFile(filepath.Join(filepath.Dir(path), fmt.Sprintf("preferences.damaged-%d.json", number)))
	require.NoError(t, err)
	return string(data)
}

func TestRelease2sFileHoldsHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(release2)
	require.NoError(t, err)
	for _, text := range []string{release2, "\uFEFF" + release2, strings.ReplaceAll(release2, ",", ",\r\n"), utf16} {
		path := fileOf(t, text)
		Open(path).SetInt("other", 3)
		s, problems := open(path)
		assert.True(t, s.Bool("light"))
		assert.False(t, s.BoolWithFallback("smooth keys", true))
		assert.Equal(t, []string{"/shots/é.json", "/b.json"}, s.StringList("recent"))
		assert.Equal(t, []float64{1400, 800.5}, s.FloatList("size"))
		assert.Equal(t, 3, s.Int("other"))
		assert.Empty(t, *problems)
	}
}

func TestADamagedFileIsReportedAndKept(t *testing.T) {
	for text, cause := range map[string]string{
		release2[:30]:                     ", line 1: unexpected end of JSON input",
		"{\n\"light\": true,\nsize}":      ", line 3: invalid character 's'",
		"\x00\x00\x00":                    ", line 1: invalid character",
		"":                                ": it is empty",
		"[1]":                             ": it is not a JSON object",
		"null":                            ": it is not a JSON object",
		`{"light":"yes"}`:                 `: "light" must be true or false`,
		`{"size":[1,"2"]}`:                `: "size" must be a list of numbers`,
		strings.Repeat(" ", 1<<20) + "{}": ": it is over the limit of 1 MB",
		strings.Repeat(`{"a":`, 20_000):   ", line 1: ",
	} {
		path := fileOf(t, text)
		s, problems := open(path)
		assert.False(t, s.Bool("light"))
		assert.Empty(t, s.FloatList("size"))
		s.SetBool("light", true)
		require.Len(t, *problems, 1, cause)
		assert.Contains(t, (*problems)[0], path+cause)
		assert.Contains(t, (*problems)[0], "kept as preferences.damaged-1.json")
		assert.Equal(t, text, kept(t, path, 1))

		s, problems = open(path)
		assert.True(t, s.Bool("light"))
		assert.Empty(t, s.FloatList("size"))
		assert.Empty(t, *problems, "it is reported once")
	}
}

func TestAValueOfTheWrongTypeLeavesTheOthers(t *testing.T) {
	path := fileOf(t, `{"light":1,"size":[3,4]}`)
	assert.True(t, Open(path).BoolWithFallback("light", true))
	assert.Equal(t, []float64{3, 4}, Open(path).FloatList("size"))
}

func TestDamageWhileRunningReplacesNoEarlierCopyAndLosesNothing(t *testing.T) {
	path := fileOf(t, "first")
	s, problems := open(path)
	s.SetInt("a", 1)
	require.NoError(t, os.WriteFile(path, []byte("second"), 0o600))
	s.SetInt("b", 2)
	assert.Equal(t, []string{"first", "second"}, []string{kept(t, path, 1), kept(t, path, 2)})
	assert.Len(t, *problems, 2)
	assert.Equal(t, []int{1, 2}, []int{Open(path).Int("a"), Open(path).Int("b")})
}

func TestAFolderInTheFilesPlaceIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "preferences.json")
	require.NoError(t, os.MkdirAll(filepath.Join(path, "inside"), 0o700))
	_, problems := open(path)
	assert.Contains(t, strings.Join(*problems, ""), path+": it is a folder")
	assert.DirExists(t, filepath.Join(filepath.Dir(path), "preferences.damaged-1.json", "inside"))
}

func TestWhereNothingCanBeSavedChangesLastForTheRun(t *testing.T) {
	s, problems := open(filepath.Join(fileOf(t, "not a folder"), "preferences.json"))
	s.SetInt("a", 1)
	s.SetInt("b", 2)
	assert.Equal(t, []int{1, 2}, []int{s.Int("a"), s.Int("b")})
	require.Len(t, *problems, 1)
	assert.Contains(t, (*problems)[0], "only until you quit")
}

func TestEditorsThatRunTogetherKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "preferences.json")
	var editors sync.WaitGroup
	for _, name := range []string{"a", "b", "c"} {
		editors.Go(func() {
			s := Open(path)
			for i := range 10 {
				s.SetBool(fmt.Sprint(name, i), true)
			}
		})
	}
	editors.Wait()
	s, problems := open(path)
	assert.Len(t, s.values, 30)
	assert.Empty(t, *problems)
}

func TestARemovedOrEndlessValueHasItsDefault(t *testing.T) {
	path := fileOf(t, `{"a":1,"b":2}`)
	s := Open(path)
	s.RemoveValue("a")
	s.SetFloat("b", math.NaN())
	assert.Equal(t, []int{7, 7}, []int{Open(path).IntWithFallback("a", 7), Open(path).IntWithFallback("b", 7)})
}
