package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
)

func TestMergeWritesBothSidesOfAConflict(t *testing.T) {
	ours := editedShotFile(t, mt.AddKey(0, mt.Key("d", 70, 4)))
	got := run(t, editedShot(t, mt.AddKey(0, mt.Key("e", 70, 5))), "merge", editedShotFile(t), ours, "-", "-o", ours)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, `conflict: track "T0", key "d" on frame 70: theirs put key "e" on the same frame`)
	assert.Contains(t, run(t, "", "validate", "--json", ours).stdout, "DuplicateFrame")
}

func TestMergeLeavesOursWhenASideCannotBeRead(t *testing.T) {
	ours := editedShotFile(t, mt.MoveKey(0, "a", 5))
	for _, theirs := range []string{"<<<<<<< HEAD", ""} {
		assert.Equal(t, 2, run(t, theirs, "merge", editedShotFile(t), ours, "-", "-o", ours).status)
		assert.Equal(t, editedShot(t, mt.MoveKey(0, "a", 5)), string(testkit.ReadFile(t, ours)))
	}
}

// gitRepo is a repository that is set up as the manual specifies.
type gitRepo struct {
	t      *testing.T
	folder string
	env    []string
}

const gitShot = "-scène 1.seq.json"

func newGitRepo(t *testing.T, bin string) gitRepo {
	t.Helper()
	r := gitRepo{t, t.TempDir(), []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_COMMITTER_NAME=test",
		"GIT_COMMITTER_EMAIL=test@example.invalid",
	}}
	r.must("git init -q -b main")
	for line := range strings.Lines(string(testkit.ReadFile(t, testkit.Path("docs", "teams.md")))) {
		if strings.HasPrefix(line, "git config") || strings.HasPrefix(line, "echo ") {
			r.must(line)
		}
	}
	r.must("git add . && git commit -qm start")
	return r
}

func (r gitRepo) sh(script string) (string, error) {
	cmd := exec.CommandContext(r.t.Context(), "sh", "-c", script)
	cmd.Dir, cmd.Env = r.folder, r.env
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (r gitRepo) must(script string) string {
	r.t.Helper()
	out, err := r.sh(script)
	require.NoError(r.t, err, out)
	return out
}

func (r gitRepo) file() string { return filepath.Join(r.folder, gitShot) }

func (r gitRepo) commit(text string) {
	r.t.Helper()
	require.NoError(r.t, os.WriteFile(r.file(), []byte(text), 0o600))
	r.must("git add . && git commit -qm edit")
}

// merge commits each text on a branch of its own, and merges the two.
func (r gitRepo) merge(ours, theirs string) (string, error) {
	r.must("git checkout -q -b theirs")
	r.commit(theirs)
	r.must("git checkout -q main")
	r.commit(ours)
	return r.sh("git merge --no-edit theirs")
}

func TestWithRealGit(t *testing.T) {
	testkit.Need(t, "git", "sh", "go")
	bin := t.TempDir()
	out, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", bin,
		testkit.Path("cmd", "cueline")).CombinedOutput()
	require.NoError(t, err, string(out))
	move, early := mt.MoveKey(0, "b", 60), mt.MoveKey(0, "b", 40)

	t.Run("edits to one line merge", func(t *testing.T) {
		r, value := newGitRepo(t, bin), mt.SetValue(0, "b", mt.Key("", 0, 7).Value)
		r.commit(editedShot(t))
		said, err := r.merge(editedShot(t, move), editedShot(t, value))
		require.NoError(t, err, said)
		assert.Equal(t, editedShot(t, move, value), string(testkit.ReadFile(t, r.file())))
		assert.Equal(t, "=== "+gitShot+"\n"+`track "T0", key "b" on frame 60: X 2 → 7`+"\n", r.must("git diff HEAD^ HEAD"))
	})
	for name, base := range map[string]string{"a conflict holds both sides": editedShot(t), "so does add against add": ""} {
		t.Run(name, func(t *testing.T) {
			r := newGitRepo(t, bin)
			if base != "" {
				r.commit(base)
			}
			said, err := r.merge(editedShot(t, move), editedShot(t, early))
			require.Error(t, err)
			assert.Contains(t, said, gitShot+`: conflict: track "T0"`)
			assert.NotEmpty(t, r.must("git ls-files --unmerged"))
			d := testkit.Open(t, r.file())
			require.Len(t, d.Tracks, 3)
			assert.Equal(t, []int{60, 40}, []int{d.Tracks[0].Keys.At(1).Frame, d.Tracks[1].Keys.At(1).Frame})
			assert.True(t, d.Tracks[1].Muted)
			assert.NotEmpty(t, r.must("git diff --cached"))
		})
	}
	// With the second, git is set up as release 1's manual said.
	setUps := map[string]string{"": "true",
		", with the short driver line": `git config merge.cueline.driver "cueline merge %O %A %B -o %A" && ` +
			`git config --unset merge.cueline.recursive`}
	for with, setUp := range setUps {
		t.Run("branches that merged each other still conflict"+with, func(t *testing.T) {
			r := newGitRepo(t, bin)
			r.must(setUp)
			r.commit(editedShot(t))
			_, err := r.merge(editedShot(t, move), editedShot(t, early))
			require.Error(t, err)
			r.must("git tag first")
			r.commit(editedShot(t, move))
			r.must("git checkout -q theirs && git merge -q -s ours --no-edit first && git checkout -q main")
			said, err := r.sh("git merge --no-edit theirs")
			require.Error(t, err, said)
			d := testkit.Open(t, r.file())
			require.Len(t, d.Tracks, 3)
			assert.Equal(t, []int{60, 40}, []int{d.Tracks[0].Keys.At(1).Frame, d.Tracks[1].Keys.At(1).Frame})
		})
		t.Run("a side that cannot be read leaves markers"+with, func(t *testing.T) {
			r := newGitRepo(t, bin)
			r.must(setUp)
			r.commit(editedShot(t))
			said, err := r.merge(editedShot(t, move), `{"sequenceId": "cut`)
			require.Error(t, err)
			assert.Contains(t, said, map[bool]string{true: gitShot + " (theirs):1:16: ", false: "theirs:1:16: "}[with == ""])
			assert.NotContains(t, said, ".merge_file")
			assert.Equal(t, "<<<<<<< ours\n"+editedShot(t, move)+"\n=======\n"+`{"sequenceId": "cut`+"\n>>>>>>> theirs\n",
				string(testkit.ReadFile(t, r.file())))
			assert.Contains(t, run(t, "", "validate", r.file()).stderr, "git conflict marker")
		})
	}
	t.Run("diff takes new, renamed and broken files", func(t *testing.T) {
		r := newGitRepo(t, bin)
		r.commit(editedShot(t))
		assert.Contains(t, r.must("git show --ext-diff"), `track "T1": added`)
		assert.Contains(t, r.must("git mv -- '"+gitShot+"' new.seq.json && git diff HEAD; git reset -q --hard"), "→ new.seq.json")
		r.commit("{")
		assert.Contains(t, r.must("git diff HEAD^"), "--no-ext-diff")
	})
}
