package clipboard

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/arrange"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
)

// blocksTag starts the tag of a document of clips and lines. The rest is as in bindingsTag.
const blocksTag = "blocks:"

// CopyBlocks returns, for the clipboard, clips, lines and keys of the sequence at a path.
func CopyBlocks(d *doc.Document, path string, b edit.Blocks) (*doc.Document, error) {
	copied, err := CopyChannels(d, b.AllKeys(d))
	if err != nil {
		return nil, err
	}
	copied = withLineEnds(copied, b.Lines)
	copied.Tags = []string{blocksTag + folderOf(path)}
	needed := map[string]bool{}
	for _, binding := range copied.Bindings {
		needed[binding.ID] = true
	}
	copied.Bindings = nil
	for _, binding := range d.Bindings {
		if binding.Clips, _ = b.Clips.Of(&binding); binding.Clips != nil || needed[binding.ID] {
			copied.Bindings = append(copied.Bindings, binding)
		}
	}
	return copied, nil
}

// withLineEnds ends each line that ran up to one which was not copied, or to the end of the sequence.
func withLineEnds(copied *doc.Document, lines []edit.Line) *doc.Document {
	ends := map[string][]int{}
	for _, l := range lines {
		ends[l.TextKey.Track] = append(ends[l.TextKey.Track], l.End)
	}
	out := copied.Clone()
	out.Tracks = slices.Clone(copied.Tracks)
	for i, t := range copied.Tracks {
		if ends[t.ID] == nil {
			continue
		}
		keys := t.Keys.Slice()
		for _, end := range ends[t.ID] {
			if _, found := t.Keys.Search(end); !found {
				keys = append(keys, doc.NewKeyframe(end, edit.ConvertValue(doc.StringValue(""), t.ValueType()), ""))
			}
		}
		slices.SortStableFunc(keys, func(a, b doc.Keyframe) int { return cmp.Compare(a.Frame, b.Frame) })
		out.Tracks[i] = t.WithKeys(doc.NewKeys(keys...))
	}
	return out
}

// HoldsBlocks reports whether a document is one that CopyBlocks makes.
func HoldsBlocks(copied *doc.Document) bool {
	return len(copied.Tags) == 1 && strings.HasPrefix(copied.Tags[0], blocksTag)
}

// Contents returns all that a document of CopyBlocks holds.
func Contents(copied *doc.Document) edit.Blocks {
	clips, keys := edit.ClipSet{}, doc.KeySet{}
	for _, b := range copied.Bindings {
		for _, c := range b.Clips {
			clips[edit.ClipRef{BindingID: b.ID, ID: c.ID}] = true
		}
	}
	for _, t := range copied.Tracks {
		for _, k := range t.Keys.All() {
			keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
	}
	return edit.BlocksOf(copied, clips, edit.Selection{keys, keys, keys})
}

// Destination says where a paste goes.
type Destination struct {
	Stage arrange.Stage
	// Path is the sequence's.
	Path string
	// Frame is where the first block starts. Unless Exact, clips that come alone start earlier where that makes a cross-fade.
	Frame int
	Exact bool
	// BindingID, if set, takes the blocks where they are all of one binding. Others go to the bindings that they came from.
	BindingID string
}

// Pasted is what a paste has made.
type Pasted struct {
	Clips edit.ClipSet
	Keys  doc.KeySet
	// Notes are sentences on what did not carry over as it was.
	Notes []string
}

// pasting is a paste of blocks in progress.
type pasting struct {
	Destination
	Pasted
	d, copied *doc.Document
	blocks    edit.Blocks
	// first is the frame of copied that goes to Frame.
	first int
}

// PasteBlocks adds what CopyBlocks took. It lasts as many seconds as it did.
func PasteBlocks(d, copied *doc.Document, to Destination, policy edit.OnCollision) (*doc.Document, Pasted, error) {
	if !HoldsBlocks(copied) {
		return nil, Pasted{}, errors.New("the clipboard holds no clip and no line")
	}
	copied, err := Relocated(copied, to.Path)
	if err != nil {
		return nil, Pasted{}, err
	}
	if owners := Contents(copied).Owners(copied); len(owners) == 1 && to.BindingID != "" {
		copied = handedOver(d, copied, copied.Bindings[owners[0]].ID, to.BindingID)
	}
	if copied, err = withoutForeignOverrides(d, copied); err != nil {
		return nil, Pasted{}, err
	}
	p := pasting{Destination: to, Pasted: Pasted{Keys: doc.KeySet{}}, d: d, copied: copied, blocks: Contents(copied)}
	p.first, _ = p.blocks.Span(copied)
	p.addOwners()
	for _, step := range [...]func() error{p.addClips, p.addLines, func() error { return p.addKeys(policy) }} {
		if err := step(); err != nil {
			return nil, Pasted{}, err
		}
	}
	return p.d, p.Pasted, nil
}

// frames converts a length to the sequence's frame rate.
func (p *pasting) frames(length int) int {
	if !p.d.Rate.Valid() || !p.copied.Rate.Valid() {
		return length
	}
	return int(min(math.Round(p.d.Rate.Frames(p.copied.Rate.Seconds(float64(length)))), doc.MaxFrame))
}

// at returns where a copied frame goes.
func (p *pasting) at(frame int) int { return p.Frame + p.frames(frame-p.first) }

// addOwners adds the characters that the sequence lacks, with nothing but their models.
func (p *pasting) addOwners() {
	for _, i := range p.blocks.Owners(p.copied) {
		if b := p.copied.Bindings[i]; p.d.BindingIndex(b.ID) < 0 {
			b.Clips, b.Rigs, b.Parent = nil, nil, ""
			p.d = p.d.Clone()
			p.d.Bindings = slices.Concat(p.d.Bindings, []doc.Binding{b})
			p.Notes = append(p.Notes, kinds.BindingName(b.ID)+" was not in this sequence, and has been added.")
		}
	}
}

func (p *pasting) addClips() (err error) {
	clips := map[int][]doc.Clip{}
	for _, from := range p.copied.Bindings {
		if len(from.Clips) == 0 {
			continue
		}
		binding := p.d.BindingIndex(from.ID)
		for _, c := range from.Clips {
			if c, err = p.retargeted(c, from.Model, binding); err != nil {
				return fmt.Errorf("%s cannot play %s: %w", kinds.BindingName(p.d.Bindings[binding].ID), c.Animation, err)
			}
			c.StartFrame, c.EndFrame, c.FadeFrames = p.at(c.StartFrame), max(p.at(c.EndFrame), p.at(c.StartFrame)+1), p.frames(c.FadeFrames)
			clips[binding] = append(clips[binding], c)
		}
	}
	exact := p.Exact || len(p.copied.Tracks) > 0
	p.d, p.Clips, err = arrange.AddClips(p.d, clips, exact, p.Stage.CycleSeconds)
	return err
}

func (p *pasting) addLines() error {
	if len(p.blocks.Lines) == 0 {
		return nil
	}
	lines := slices.Clone(p.blocks.Lines)
	for i, l := range lines {
		lines[i].Start, lines[i].End = p.at(l.Start), max(p.at(l.End), p.at(l.Start)+1)
	}
	d, written, err := edit.CopyLines(p.d, p.copied, lines)
	if err != nil {
		return err
	}
	p.Keys = edit.KeysOfLines(written)
	p.d, err = edit.SetLipSync(d, p.lipSyncs(written)...)
	return err
}

func (p *pasting) addKeys(policy edit.OnCollision) error {
	keys := p.blocks.Keys.Keys()
	first, _, found := query.Span(p.copied, keys)
	if !found {
		return nil
	}
	copied, notes, err := atRateOf(p.d, edit.Copy(p.copied, keys))
	if err != nil {
		return err
	}
	p.d, keys, err = edit.Paste(p.d, copied, p.at(first), "", policy)
	p.Keys, p.Notes = p.Keys.Union(keys), append(p.Notes, notes...)
	return err
}
