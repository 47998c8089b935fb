package merge_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
)

func TestOneSidesEditsComeThroughAsTheyAre(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		mess := mt.Mess{T: t}
		base := mess.Of(mt.Shot())
		x := mess.Of(base)
		requireClean(t, x, merged(t, base, x, base))
		requireClean(t, x, merged(t, base, base, x))
		requireClean(t, x, merged(t, base, x, mt.Apply(x)))
		requireClean(t, x, merged(t, nil, x, mt.Apply(x)))
	})
}

func keyValues(d *doc.Document) map[doc.Value]bool {
	values := map[doc.Value]bool{}
	for _, track := range d.Tracks {
		for _, k := range track.Keys.All() {
			values[k.Value] = true
		}
	}
	return values
}

func TestNoValueOfEitherSideVanishes(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		mess := mt.Mess{T: t}
		base := mess.Of(mt.Shot())
		ours, theirs := mess.Of(base), mess.Of(base)
		inputs := func() string { return testkit.Encode(t, base) + testkit.Encode(t, ours) + testkit.Encode(t, theirs) }
		before := inputs()
		got := testkit.Decode(t, testkit.Encode(t, merged(t, base, ours, theirs).Document))
		require.Equal(t, before, inputs(), "the inputs were changed")

		old, our, their, kept := keyValues(base), keyValues(ours), keyValues(theirs), keyValues(got)
		for _, side := range []map[doc.Value]bool{our, their} {
			for v := range side {
				// An old value may go if a side gave it up. The small ones occur twice.
				if !old[v] || our[v] && their[v] && v.Float() > 100 {
					require.True(t, kept[v], "%v is lost", v)
				}
			}
		}
	})
}

func TestACleanMergeBringsNoNewKindOfError(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		mess := mt.Mess{T: t}
		ours, theirs := mess.Of(mt.Shot()), mess.Of(mt.Shot())
		got := merged(t, mt.Shot(), ours, theirs)
		// Each side may delete the half that the other kept.
		allowed := map[engine.IssueType]bool{engine.EmptyTrack: true, engine.MissingTracks: true, engine.MissingBindings: true}
		for _, d := range []*doc.Document{ours, theirs} {
			for issue := range engine.Validate(d).All() {
				allowed[issue.Type] = true
			}
		}
		// A side with no duration had its frames unchecked.
		allowed[engine.FrameOutOfRange] = allowed[engine.FrameOutOfRange] || allowed[engine.InvalidDuration]
		for issue := range engine.Validate(got.Document).All() {
			require.True(t, len(got.Conflicts) > 0 || issue.Severity() == engine.SeverityWarning || allowed[issue.Type], issue.Message)
		}
	})
}

func TestDisjointEditsCommute(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		// Each edit has a key's field or a frame to itself, and goes to either side.
		var sides [2][]mt.Edit
		deal := func(edit mt.Edit) {
			if side := rapid.IntRange(0, 2).Draw(t, "side"); side < 2 {
				sides[side] = append(sides[side], edit)
			}
		}
		for track := range 2 {
			frames := rapid.Permutation([]int{10, 20, 60, 70, 110, 120}).Draw(t, "frames")
			for n, id := range []string{"a", "b", "c"} {
				deal(mt.AddKey(track, mt.Key(fmt.Sprint("new", n), frames[3+n], 5)))
				if rapid.Bool().Draw(t, "delete") {
					deal(mt.DeleteKey(track, id))
					continue
				}
				deal(mt.MoveKey(track, id, frames[n]))
				deal(useSpec(track, id, "Soft"))
				for c := range doc.MaxChannels {
					deal(mt.OnKey(track, id, func(k *doc.Keyframe) {
						channels := k.Value.Channels()
						channels[c] = 42
						k.Value = k.Value.WithChannels(channels)
					}))
				}
			}
			deal(func(d *doc.Document) { d.Tracks[track].Locked = true })
		}
		base := mt.Shot()
		ours, theirs := mt.Apply(base, sides[0]...), mt.Apply(base, sides[1]...)
		requireClean(t, mt.Apply(ours, sides[1]...), merged(t, base, ours, theirs))
		requireClean(t, mt.Apply(ours, sides[1]...), merged(t, base, theirs, ours))
	})
}

// wholes matches the parts of the model that merge as one field.
var wholes = regexp.MustCompile(`^.*\.(PlayRange|Cast|SpeedCurve|P1|P2|Points|Slice|Tangents\.Channels\.\d|Unknown|FileUnknown)\b`)

func fieldOf(path string) string {
	path = strings.NewReplacer("Extra.HasSeconds", "Extra.Seconds", "Extra.TypeName", "Value", "Extra.Values", "Value").Replace(path)
	if whole := wholes.FindString(path); whole != "" {
		return whole
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(path, ".In"), ".Name"), ".JSON")
}

// mayConflict specifies which two changes of Full need not merge cleanly.
func mayConflict(a, b string) bool {
	owner, isID := strings.CutSuffix(a, ".ID")
	return isID && strings.HasPrefix(b, owner) || // a new id deletes the old item
		strings.HasSuffix(a, ".Rate") && (strings.HasSuffix(b, "Frame") || strings.HasSuffix(b, ".ID")) ||
		strings.HasPrefix(fieldOf(b)+".", fieldOf(a)+".")
}

// A field added to package doc fails here until package model describes it.
func TestEveryFieldOfTheModelMergesWithOthers(t *testing.T) {
	base, paths := mt.Full(), mt.FieldPaths()
	sides := map[string]*doc.Document{}
	for _, path := range paths {
		sides[path] = mt.Full(path)
	}
	for i, a := range paths {
		for j, b := range paths[i:] {
			// Neighbours could be mixed up; of the other pairs a sample is enough.
			if j > 8 && (i+j)%16 != 0 {
				continue
			}
			ours, theirs := a, b
			if (i+j/2)%2 == 1 {
				ours, theirs = b, a
			}
			if got := merged(t, base, sides[ours], sides[theirs]); !mayConflict(ours, theirs) && !mayConflict(theirs, ours) {
				assert.Empty(t, got.Conflicts, "%s and %s", ours, theirs)
				require.Equal(t, mt.Full(ours, theirs), got.Document, "%s and %s", ours, theirs)
			}
		}
	}
}
