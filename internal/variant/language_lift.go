package variant

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// lift undoes the translation of an edited copy of a draft, so that nothing of the language reaches the file.
func (t *translation) lift(edited *doc.Document) (*doc.Document, error) {
	shown := make(map[string]*doc.Track, len(t.after.Tracks))
	for _, track := range t.after.Tracks {
		shown[track.ID] = track
	}
	authored := make(map[string]*doc.Track, len(t.before.Tracks))
	for _, track := range t.before.Tracks {
		authored[track.ID] = track
	}
	out := edited.Clone()
	out.Tracks = make([]*doc.Track, 0, len(edited.Tracks))
	for _, track := range edited.Tracks {
		var err error
		switch original, isOriginal := t.originals[track.ID]; {
		case t.made[track.ID] != nil:
			continue
		case isOriginal:
			track = original.lift(track, edited)
		case track == shown[track.ID] || reflect.DeepEqual(track, shown[track.ID]):
			track = authored[track.ID]
		case shown[track.ID] == nil && isModelTrack(track):
			track, err = t.liftNewMouthTrack(track, edited)
		case track.ValueType() == doc.TypeString || track.ValueType() == doc.TypeName:
			track, err = t.liftTexts(track, shown[track.ID])
		}
		if err != nil {
			return nil, err
		} else if track != nil {
			out.Tracks = append(out.Tracks, track)
		}
	}
	rest := *out
	rest.Specs = t.before.Specs // keying a track may add an ease
	if reflect.DeepEqual(&rest, t.before) && !reflect.DeepEqual(edited.Tracks, t.after.Tracks) {
		return nil, t.madeForLanguage("that")
	}
	return out, nil
}

func (t *translation) madeForLanguage(what string) error {
	return fmt.Errorf("%s is made for %s, so nothing was changed; switch to %s to edit it", what, t.code, t.source.Project.Languages[0])
}

// lift returns the authored track for an edit of the muted one. Muting or locking what is made for it counts too.
func (r replacedTrack) lift(track *doc.Track, edited *doc.Document) *doc.Track {
	out := *track
	out.ID, out.Muted = r.authored.ID, false
	if out.Name == r.shown.Name {
		out.Name = r.authored.Name
	}
	if made, found := edited.FindTrack(r.authored.ID); found {
		out.Muted = made.Muted
		if made.Locked != r.authored.Locked {
			out.Locked = made.Locked
		}
	}
	return &out
}

// liftNewMouthTrack drops a copy of lip sync that was made for the language, and restores a copy of the authored.
func (t *translation) liftNewMouthTrack(track *doc.Track, edited *doc.Document) (*doc.Track, error) {
	for _, like := range t.after.Tracks {
		original, isOriginal := t.originals[like.ID]
		if like.Path != track.Path || !isOriginal && t.made[like.ID] == nil {
			continue
		}
		sameFrames := slices.EqualFunc(like.Keys.Slice(), track.Keys.Slice(), func(a, b doc.Keyframe) bool { return a.Frame == b.Frame })
		sameBinding := track.BindingID == like.BindingID
		switch {
		case sameBinding && (track.Channel != like.Channel || sameFrames && !isOriginal):
			return nil, t.madeForLanguage("the lip sync")
		case !sameFrames || track.Muted != like.Muted:
		case sameBinding && edited.TrackIndex(like.ID) >= 0: // a duplicate, which is muted anyway
		case !isOriginal:
			return nil, nil
		default:
			out := *track
			out.Muted, out.Name = false, strings.Replace(track.Name, like.Name, original.authored.Label(), 1)
			if id := strings.Replace(track.ID, strings.TrimPrefix(like.ID, original.authored.ID), "", 1); t.isFree(id, edited) {
				out.ID = id
			}
			return &out, nil
		}
	}
	return track, nil
}

// isFree reports whether a lifted document has no track with an id: there is none, or it is a copy that is dropped.
func (t *translation) isFree(id string, edited *doc.Document) bool {
	other, found := edited.FindTrack(id)
	if !found || t.after.TrackIndex(id) >= 0 {
		return !found && t.before.TrackIndex(id) < 0
	}
	return !other.Muted && isModelTrack(other)
}

// liftTexts gives the subtitles and voices of a track, and their copies, their authored values. Shown is nil for a new track.
func (t *translation) liftTexts(track, shown *doc.Track) (*doc.Track, error) {
	isSpoken := func(track *doc.Track) bool {
		return track != nil && (kinds.Of(track) == kinds.Subtitle || kinds.Of(track) == kinds.Sound)
	}
	if !isSpoken(track) && !isSpoken(shown) {
		return track, nil
	}
	was := map[string]string{}
	if shown != nil {
		for _, k := range shown.Keys.All() {
			was[k.ID] = k.Value.Text()
		}
	}
	list := track.Keys.Slice()
	for i, k := range list {
		text := k.Value.Text()
		r, replaced := t.keys[doc.KeyRef{Track: track.ID, Key: k.ID}]
		if old, existed := was[k.ID]; !existed || old != text {
			origin, isCopy := t.originOf(track, k)
			if !isCopy && text != "" && (replaced || old != "" && kinds.Of(track) == kinds.Subtitle) {
				return nil, fmt.Errorf("the lines show in %s; type a translation under Translation, or switch to %s to change the original",
					t.code, t.source.Project.Languages[0])
			}
			r, replaced = origin, isCopy
		}
		if !replaced {
			continue
		}
		list[i] = withText(k, r.authored.Value.Text())
		if k.Trim() == r.shown.Trim() {
			list[i] = list[i].WithTrim(r.authored.Trim())
		} else if r.shown.Trim() == (doc.Trim{}) {
			return nil, fmt.Errorf("the voice in %s plays whole; switch to %s to trim the original", t.code, t.source.Project.Languages[0])
		}
	}
	return track.WithKeys(track.Keys.Replace(list)), nil
}

// originOf returns the translated key that k is a copy of. Of several with its text, that is the one with its id, or else
// the last before it on its track.
func (t *translation) originOf(track *doc.Track, k doc.Keyframe) (origin replacedKey, found bool) {
	var best []int
	for ref, r := range t.keys {
		if r.shown.Value.Text() != k.Value.Text() {
			continue
		}
		one := map[bool]int{true: 1}
		rank := []int{
			one[ref.Key == k.ID], one[r.shown.Trim() == k.Trim()], one[ref.Track == track.ID],
			one[r.shown.Frame <= k.Frame], r.shown.Frame, t.before.TrackIndex(ref.Track),
		}
		if slices.Compare(rank, best) > 0 {
			best, origin = rank, r
		}
	}
	return origin, best != nil
}
