package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/project"
)

// treeOf returns the time and content of each file in and below a folder, by its path.
func treeOf(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		require.NoError(t, err)
		if info, _ := entry.Info(); !info.IsDir() {
			files[path] = fmt.Sprint(info.ModTime().UnixNano(), string(testkit.ReadFile(t, path)))
		} else {
			files[path] = ""
		}
		return nil
	}))
	return files
}

// cloned copies a folder as git would on Windows: with other times, and CRLF in its text.
func cloned(t *testing.T, folder string) string {
	clone := t.TempDir()
	for path := range treeOf(t, folder) {
		if isFolder(path) {
			continue
		}
		text := string(testkit.ReadFile(t, path))
		if strings.HasSuffix(path, ".json") || strings.HasSuffix(path, ".csv") {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
		}
		require.NoError(t, os.Chtimes(projecttest.Put(t, clone, strings.TrimPrefix(path, folder), text), time.Time{}, time.Unix(1e9, 0)))
	}
	return clone
}

func replaceIn(t *testing.T, path, old, now string) {
	text := string(testkit.ReadFile(t, path))
	require.Contains(t, text, old)
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(text, old, now, 1)), 0o600))
}

// exportResults runs export --json, and returns its exit status and a line for each result: the file's name, its status and its types.
func exportResults(t *testing.T, args ...string) (status int, results []string) {
	got := run(t, "", append([]string{"export", "--json"}, args...)...)
	for _, line := range decodeLines[exportLine](t, got.stdout) {
		result := filepath.Base(line.File) + " " + string(line.Status)
		for _, issue := range append(line.Errors, line.Warnings...) {
			result += " " + string(issue.Type)
		}
		results = append(results, result)
	}
	return got.status, results
}

func assertExports(t *testing.T, args string, wantStatus int, want ...string) {
	t.Helper()
	status, results := exportResults(t, strings.Fields(args)...)
	assert.Equal(t, want, results, args)
	assert.Equal(t, wantStatus, status, args)
}

func inFolderOf(t *testing.T, files map[string]string) (folder string) {
	folder = t.TempDir()
	for name, text := range files {
		projecttest.Put(t, folder, name, text)
	}
	t.Chdir(folder)
	return folder
}

func TestExportNamesExactlyTheTyposAndTheStaleFileOfAProject(t *testing.T) {
	folder, paths := projecttest.Write(t)
	out := filepath.Join(folder, "build")
	outputOf := func(i int) string { return filepath.Join(out, strings.TrimPrefix(paths[i], folder)) }
	results := func(clean, typo string) (want []string) {
		for _, path := range paths {
			want = append(want, filepath.Base(path)+" "+clean)
		}
		for _, planted := range projecttest.Typos {
			want[planted.Sequence] = fmt.Sprintf("%s %s %s", filepath.Base(paths[planted.Sequence]), typo, planted.Type)
		}
		return want
	}
	status, got := exportResults(t, folder, "-o", out, "--strict")
	assert.Equal(t, 1, status)
	assert.Equal(t, results("written", "failed StrictWarnings"), got)
	for _, typo := range projecttest.Typos {
		assert.NoFileExists(t, outputOf(typo.Sequence))
	}
	status, got = exportResults(t, folder, "-o", out)
	assert.Equal(t, 0, status)
	assert.Equal(t, results("unchanged", "written"), got)

	replaceIn(t, paths[123], `"floatValue": 1`, `"floatValue": 2`)
	before := treeOf(t, folder)
	checked := run(t, "", "export", folder, "-o", out, "--check")
	assert.Equal(t, 1, checked.status)
	assert.Equal(t, outputOf(123)+": stale, from "+paths[123]+"\n", checked.stdout)
	assert.Equal(t, len(projecttest.Typos), strings.Count(checked.stderr, "warning: "))
	assert.Contains(t, checked.stderr, "199 unchanged, 1 stale.")
	require.Equal(t, before, treeOf(t, folder))

	require.Zero(t, run(t, "", "export", folder, "-o", out).status)
	for path, now := range treeOf(t, folder) {
		assert.Equal(t, path == outputOf(123), now != before[path], path)
	}
	assert.Equal(t, run(t, "", "export", paths[123]).stdout, string(testkit.ReadFile(t, outputOf(123))))
}

func TestCheckHoldsOnAFreshCloneFromAnyFolder(t *testing.T) {
	folder := inFolderOf(t, map[string]string{"scenes/act/hero.json": heroSequence, project.FileName: heroProject})
	flags := []string{"--cast Hero=Pip", "--mirror --format cueb", "--format csv", "--format glb", "--all-variants"}
	command := func(root string, i int) string { return fmt.Sprintf("%[1]sscenes -o %[1]sout%d %s", root, i, flags[i]) }
	for i := range flags {
		assertExports(t, command("", i)+" --check", 1, "hero.json stale")
		require.NoDirExists(t, fmt.Sprint("out", i))
		assertExports(t, command("", i), 0, "hero.json written")
	}
	t.Chdir(filepath.Join(cloned(t, folder), "scenes", "act"))
	before := treeOf(t, "../..")
	for i := range flags {
		assertExports(t, command("../../", i)+" --check", 0, "hero.json unchanged")
		assertExports(t, command("../../", i), 0, "hero.json unchanged")
	}
	require.Equal(t, before, treeOf(t, "../.."))

	for _, c := range []struct {
		flags   int
		pattern string
	}{{1, "*.clips.glb"}, {4, "*.clips.glb"}, {4, "*.variants.json"}} {
		files, _ := filepath.Glob(fmt.Sprintf("../../out%d/act/%s", c.flags, c.pattern))
		require.NotEmpty(t, files)
		data := testkit.ReadFile(t, files[0])
		check := func(want string) {
			got := run(t, "", strings.Fields("export --check "+command("../../", c.flags))...)
			assert.Equal(t, 1, got.status)
			assert.Equal(t, files[0]+": "+want+", from "+filepath.FromSlash("../../scenes/act/hero.json")+"\n", got.stdout)
		}
		require.NoError(t, os.Remove(files[0]))
		check("missing")
		require.NoError(t, os.WriteFile(files[0], data[1:], 0o600))
		check("stale")
		require.NoError(t, os.WriteFile(files[0], data, 0o600))
	}
}

func TestEachFailureHasItsTypeAndStopsNoOtherFile(t *testing.T) {
	sequence := projecttest.Sequence
	inFolderOf(t, map[string]string{
		"a/cut.json": sequence("Cut")[:200], "a/good.json": sequence("Good"), "a/Same.json": sequence("A"), "b/same.json": sequence("B"),
		"b/twin.json":  sequence("Good"),
		"b/wrong.json": strings.Replace(sequence("Wrong"), `"bindingId": "Eye", "prop`, `"bindingId": "No", "prop`, 1),
		"b/taken.json": sequence("Taken"), "out/taken.json": sequence("Mine"),
		"b/blocked.json": sequence("Blocked"), "out/blocked.json/x": "",
	})
	assertExports(t, "a b gone.json -o out", 2, "Same.json failed SameOutput", "cut.json failed CannotRead", "good.json written",
		"blocked.json failed CannotWrite", "same.json failed SameOutput", "taken.json failed FileInTheWay",
		"twin.json written DuplicateSequenceId",
		"wrong.json failed InvalidSequence UnknownTrackBinding", "gone.json failed CannotRead")
	assert.NoFileExists(t, "out/same.json")
	assert.Equal(t, sequence("Mine"), string(testkit.ReadFile(t, "out/taken.json")))
	assertExports(t, "a/good.json -o good.srt", 1, "good.json failed CannotExport")
	assertExports(t, "a/good.json -o good.json --cast No=One", 1, "good.json failed CannotApplyFlags")
	assertExports(t, "a/good.json -o good.json --cast No", 2, "good.json failed WrongUsage")

	got := decodeLines[exportLine](t, run(t, "", "export", "a/good.json", "-o", "out", "--format", "cueb", "--json").stdout)
	assert.Equal(t, []export.Output{{Path: filepath.Join("out", "good.cueb"), Status: "written"}}, got[0].Outputs)
	for args, want := range map[string]string{
		"a/good.json --json": "needs a file of its own", "a/good.json --check": "needs -o OUT", "a": "needs -o FOLDER",
		"a -o game.json": "is the name of a file", "a - -o out": "is a stream",
	} {
		got := run(t, "", strings.Fields("export "+args)...)
		assert.True(t, got.status == 2 && got.stdout == "" && strings.Contains(got.stderr, want), "%s: %v", args, got)
	}
}

func TestNoExportReplacesAnotherSequencesInput(t *testing.T) {
	model, err := builtin.GLB(builtin.Figure)
	require.NoError(t, err)
	folder := inFolderOf(t, map[string]string{
		"s/hero.json": projecttest.Sequence("A"), "s/hero.glb": string(model),
		"s/user.json": strings.Replace(heroSequence, "cueline:figure", "hero.glb", 1),
		"t/a.json":    projecttest.Sequence("A"), "t/t/a.json": projecttest.Sequence("B"),
	})
	before := treeOf(t, folder)
	assertExports(t, "s -o s --format glb", 2, "hero.json failed ReplacesInput", "user.json written")
	assertExports(t, "s -o s", 2, "hero.json failed ReplacesInput", "user.json failed ReplacesInput")
	assertExports(t, "t -o .", 2, "a.json written", "a.json failed ReplacesInput")
	assertExports(t, "t -o t/t", 2, "a.json failed FileInTheWay")
	assert.Subset(t, treeOf(t, folder), before)
}

func TestADamagedExportInsideTheInputFolderIsNoInput(t *testing.T) {
	inFolderOf(t, map[string]string{"a.json": projecttest.Sequence("A"), "out/a.json": projecttest.Sequence("A")[:200]})
	assertExports(t, ". -o out --check", 1, "a.json stale")
	assertExports(t, ". -o out", 0, "a.json written")
	assertExports(t, ". -o out", 0, "a.json unchanged")
}

func TestACastAppliesToTheSequencesThatHaveThePart(t *testing.T) {
	inFolderOf(t, map[string]string{"s/hero.json": heroSequence, "s/props.json": projecttest.Sequence("A"), project.FileName: heroProject})
	assertExports(t, "s -o out --cast Hero=Golem", 0, "hero.json written", "props.json written")
	assert.Contains(t, string(testkit.ReadFile(t, "out/hero.json")), "Actor.Golem")
	assertExports(t, "s -o out --cast Herp=Golem", 1, "hero.json failed CannotApplyFlags", "props.json failed CannotApplyFlags")
}

func TestStrictWritesNoVariantAndNoClipFile(t *testing.T) {
	inFolderOf(t, map[string]string{"hero.json": heroSequence, project.FileName: heroProject})
	replaceIn(t, project.FileName, "{", `{"entities": ["Actor.*"],`)
	replaceIn(t, "hero.json", `"bindings": [`, `"bindings": [{"bindingId": "P", "bindingKind": "Entity", "entityId": "Prop.Odd"},`)
	before := treeOf(t, ".")
	for _, flags := range []string{"--all-variants -o out", "--mirror -o game.json", "-o out/ --check"} {
		assertExports(t, "hero.json --strict "+flags, 1, "hero.json failed StrictWarnings UnknownEntity")
	}
	assert.Equal(t, before, treeOf(t, "."))
}

func TestANarrowedExportKeepsTheOtherVariants(t *testing.T) {
	folder := inFolderOf(t, map[string]string{"hero.json": heroSequence, project.FileName: heroProject})
	const all = "hero.json --all-variants -o out"
	assertExports(t, all, 0, "hero.json written")
	assertExports(t, all+" --cast Hero=Pip --mirror --language en", 0, "hero.json unchanged")
	before := treeOf(t, "out")
	replaceIn(t, project.FileName, "cueline:short", "cueline:rival")
	assertExports(t, all+" --cast Hero=Pip", 0, "hero.json written")
	assertExports(t, all+" --check", 0, "hero.json unchanged")
	after := treeOf(t, "out")
	assert.Len(t, after, len(before))
	for path, was := range before {
		ofGolem := strings.Contains(path, "Golem") || strings.Contains(path, "huge") || path == "out"
		assert.Equal(t, ofGolem, after[path] == was, path)
	}

	t.Chdir(cloned(t, folder))
	replaceIn(t, project.FileName, `"Pip"`, `"Pop"`)
	assert.Contains(t, run(t, "", strings.Fields("export --check "+all)...).stdout, "hero.Hero-Pip.json: obsolete")
	assertExports(t, all, 0, "hero.json written")
	assert.NoFileExists(t, "out/hero.Hero-Pip.json")
}

func TestSequencesShareAFolderOfVariants(t *testing.T) {
	inFolderOf(t, map[string]string{
		"a/hero.json": heroSequence, "b/hero.json": strings.Replace(heroSequence, `"x": 40`, `"x": 9`, 1),
		"a/hero.two.json": strings.Replace(heroSequence, `"S"`, `"Two"`, 1), project.FileName: heroProject,
	})
	assertExports(t, "a --all-variants -o out", 0, "hero.json written", "hero.two.json written")
	before := treeOf(t, "out")
	assertExports(t, "a/hero.json --all-variants -o out", 0, "hero.json unchanged")
	assertExports(t, "b/hero.json --all-variants -o out", 2, "hero.json failed FileInTheWay")
	assertExports(t, "a/hero.json b/hero.json --all-variants -o out", 2,
		"hero.json failed SameOutput", "hero.json failed SameOutput DuplicateSequenceId")
	assert.Equal(t, before, treeOf(t, "out"))
	require.NoError(t, os.Rename("a/hero.json", "hero.json"))
	assertExports(t, "hero.json --all-variants -o out", 0, "hero.json written")
}

func TestAnExportThatCannotBeWrittenLeavesItsClipFiles(t *testing.T) {
	folder := t.TempDir()
	output := projecttest.Put(t, folder, "game.json", "old")
	projecttest.Put(t, folder, "game.Hero.clips.glb", "old")
	require.NoError(t, os.Remove(output))
	require.NoError(t, os.Symlink(filepath.Join(folder, "gone", "game.json"), output))
	require.NotZero(t, run(t, "", "export", testkit.Path("testdata", "versions", "3.json"), "-o", output).status)
	assert.Equal(t, "old", string(testkit.ReadFile(t, filepath.Join(folder, "game.Hero.clips.glb"))))

	require.NoError(t, os.Remove(output))
	require.Zero(t, run(t, "", "export", testkit.Path("testdata", "versions", "3.json"), "-o", output).status)
	assert.Equal(t, "glTF", string(testkit.ReadFile(t, filepath.Join(folder, "game.Hero.clips.glb"))[:4]))
}
