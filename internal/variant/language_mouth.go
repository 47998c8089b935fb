package variant

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/lipsync"
	"cueline/internal/locale"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/sys/filewatch"
)

// mouth is one speaker's lip sync in a language, with all that it was made from.
type mouth struct {
	tracks []*doc.Track
	voices []fs.FileInfo
	model  *pose.Model
	rate   doc.FrameRate
	// ends are those of the scene and of the edit.
	ends  [2]int
	lines []doc.KeyRef

	// synced is the tracks with their new lip sync.
	synced []*doc.Track
	err    error
}

func (m *mouth) hasSourcesOf(o *mouth) bool {
	return m.model == o.model && m.rate == o.rate && m.ends == o.ends && slices.Equal(m.lines, o.lines) &&
		slices.EqualFunc(m.voices, o.voices, filewatch.Unchanged) && reflect.DeepEqual(m.tracks, o.tracks)
}

// syncLips makes the lip sync of translated lines again, on the authored model. Casting carries it to other mouths, as it does any.
func (t *translation) syncLips(lines []locale.Line, earlier *translation, draft bool) {
	bySpeaker := map[string][]locale.Line{}
	for _, l := range lines {
		bySpeaker[l.BindingID] = append(bySpeaker[l.BindingID], l)
	}
	for i := range t.before.Bindings {
		b := &t.before.Bindings[i]
		spoken := bySpeaker[b.ID]
		if delete(bySpeaker, b.ID); spoken == nil || b.Model == "" {
			continue
		}
		m := t.mouthOf(b, spoken)
		if m.model, m.err = t.source.model(b.Model, nil); m.model == nil && m.err == nil {
			continue // it is loading
		}
		if earlier != nil && earlier.mouths[b.ID] != nil && earlier.mouths[b.ID].hasSourcesOf(m) {
			m = earlier.mouths[b.ID]
		} else {
			t.sync(b.ID, m)
		}
		if t.mouths[b.ID] = m; m.err != nil {
			t.problems = append(t.problems, lineProblem{line: spoken[0], cause: fmt.Errorf("lip sync failed: %w", m.err)})
		} else if m.synced != nil {
			t.replaceMouth(m, draft)
		}
	}
}

// mouthOf gathers what a speaker's lip sync depends on, so that other edits cost nothing.
func (t *translation) mouthOf(b *doc.Binding, spoken []locale.Line) *mouth {
	m := &mouth{rate: t.after.Rate, ends: [2]int{t.after.Duration, pose.EditLength(t.after)}}
	for _, track := range t.after.Tracks {
		if track.BindingID != b.ID {
			continue
		}
		if kind := kinds.Of(track); kind == kinds.Subtitle || kind == kinds.Sound || kind == kinds.SoundOffset || isModelTrack(track) {
			m.tracks = append(m.tracks, track)
		}
	}
	dubbed := false // a voice may run on through later subtitles
	for _, l := range spoken {
		if l.Sound != "" {
			_, dubbed = t.keys[l.SoundKey]
			_, file := locale.Voice(t.source.Path, l.Sound, t.code)
			info, _ := os.Stat(file)
			m.voices = append(m.voices, info)
		}
		if _, translated := t.keys[l.TextKey]; dubbed || translated && l.Sound == "" {
			m.lines = append(m.lines, l.TextKey)
		}
	}
	return m
}

// sync runs Lip Sync on those of a mouth's lines that have it.
func (t *translation) sync(bindingID string, m *mouth) {
	d := t.after.Clone()
	d.Tracks = slices.Clone(m.tracks)
	for i, track := range d.Tracks {
		if isModelTrack(track) { // the flags are put back
			free := *track
			free.Locked, free.Muted, d.Tracks[i] = false, false, &free
		}
	}
	lines, translated, wanted := lipsync.Lines(d, bindingID), doc.NewKeySet(m.lines...), map[doc.KeyRef]bool{}
	for i, keys := range edit.LipSyncKeys(d, lines...) {
		if translated.Has(lines[i].TextKey) && keys != nil {
			wanted[lines[i].TextKey] = true
		}
	}
	if len(wanted) == 0 {
		m.err = nil // no model is needed
	}
	if len(wanted) == 0 || m.err != nil {
		return
	}
	job := lipsync.Job{
		BindingID: bindingID, Path: t.source.Path, Only: func(l edit.Line) bool { return wanted[l.TextKey] },
		Models: func(string) (*pose.Model, error) { return m.model, nil },
	}
	if d, _, m.err = job.Run(context.Background(), d); m.err == nil {
		m.synced = d.Tracks
	} else if errors.Is(m.err, lipsync.ErrNoMouth) { // the keys are from another model, and move nothing
		m.err = nil
	}
}

// replaceMouth puts a speaker's new lip sync in place of the authored. A track keeps its id, so a game finds it in every language.
func (t *translation) replaceMouth(m *mouth, draft bool) {
	synced := slices.DeleteFunc(slices.Clone(m.synced), func(track *doc.Track) bool { return !isModelTrack(track) })
	taken := func(id string) bool { return t.after.TrackIndex(id) >= 0 || t.before.TrackIndex(id) >= 0 }
	bindingID := m.tracks[0].BindingID
	tracks := make([]*doc.Track, 0, len(t.after.Tracks)+len(synced))
	for _, authored := range t.after.Tracks {
		if authored.BindingID != bindingID || !isModelTrack(authored) {
			tracks = append(tracks, authored)
			continue
		}
		var keys doc.Keys
		if i := slices.IndexFunc(synced, func(track *doc.Track) bool {
			return track.Path == authored.Path && track.Channel == authored.Channel && (track.ID == authored.ID || !m.hasTrack(track.ID))
		}); i >= 0 {
			keys = synced[i].Keys
			synced = slices.Delete(synced, i, i+1)
		}
		if leading, _ := keys.Common(authored.Keys); authored.Muted || leading == keys.Len() && leading == authored.Keys.Len() {
			tracks = append(tracks, authored)
			continue
		}
		if keys.Len() > 0 {
			t.made[authored.ID] = authored.WithKeys(keys)
			tracks = append(tracks, t.made[authored.ID])
		}
		if draft {
			kept := *authored
			own := t.source.Project.Languages[0]
			kept.ID, kept.Name, kept.Muted = doc.UniqueID(authored.ID+"."+own, taken), authored.Label()+" ("+own+")", true
			t.originals[kept.ID], tracks = replacedTrack{authored, &kept}, append(tracks, &kept)
		}
	}
	for _, track := range synced {
		added := *track
		added.ID = doc.UniqueID(added.ID, taken)
		t.made[added.ID], tracks = &added, append(tracks, &added)
	}
	t.after.Tracks = tracks
}

func (m *mouth) hasTrack(id string) bool {
	return slices.ContainsFunc(m.tracks, func(track *doc.Track) bool { return track.ID == id })
}
