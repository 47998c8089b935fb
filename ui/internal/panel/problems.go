package panel

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/quickfix"
	"cueline/internal/project/names"
	"cueline/internal/render/stage"
	"cueline/internal/view"
	"cueline/internal/view/list"
)

// Problems lists the document's issues, then missing models, what an export would lose, missing sounds, and the check's findings.
type Problems struct {
	// Reveal brings a track, which may be nil, and then a frame, which may be nil too, into view.
	Reveal func(t *doc.Track, frame *int)
	// Inspect brings the selection's fields into view.
	Inspect func()
	// Offer shows a menu of fixes.
	Offer func(fixes []quickfix.Fix)
	// Findings lists nothing until it has a Review.
	Findings Findings

	editor *view.EditorContext
	list   list.List
	// dismissed holds the positions in the report, rising, of the issues that the project rules out.
	dismissed []int
	// further holds what validation cannot know.
	further []engine.Issue
	// named holds the names that the project lacks, which are the first of those.
	named []names.Finding
	// blockers holds the messages of the warnings that stop an export, which show as errors.
	blockers map[string]bool
}

// NewProblems returns the list of the open sequence's problems.
func NewProblems(editor *view.EditorContext) *Problems {
	p := &Problems{editor: editor, Inspect: func() {}}
	p.list = list.List{Editor: editor, Lines: 3, Item: p.row, Pick: p.pickRow, Act: p.actOnRow}
	p.list.Len = func() int { return p.heading() + p.Count() }
	p.update()
	return p
}

// OnlyEmpty reports whether all that is wrong with a sequence is that it has not been started.
func OnlyEmpty(p *engine.Program) bool {
	if len(p.Document().Tracks) > 0 || p.Report().Len() == 0 {
		return false
	}
	for issue := range p.Report().All() {
		if issue.Type != engine.MissingTracks && issue.Type != engine.MissingBindings {
			return false
		}
	}
	return true
}

func (p *Problems) describeEmpty() {
	switch r := p.Findings.Review; {
	case OnlyEmpty(p.editor.Session.Program()):
		p.list.Empty = "Nothing is animated yet. Press + Add for an actor or a camera, then the + on its row for a track."
	case r != nil && r.Busy():
		p.list.Empty = "No problems so far. Checking…"
	default:
		p.list.Empty = "No problems."
	}
}

func (p *Problems) update() {
	defer func() { p.Findings.update(p.further) }()
	p.list.Current = -1
	p.describeEmpty()
	if p.editor.Session.Document() != p.editor.Session.Committed() {
		return // no drag changes what follows, and a step of one must stay cheap
	}
	p.dismiss()
	scene := p.editor.Scene()
	p.blockers = map[string]bool{}
	for _, issue := range scene.Blockers() {
		if issue.Severity() != engine.SeverityError {
			p.blockers[issue.Message] = true
		}
	}
	p.named, p.further = names.Check(p.editor.Session.Document(), p.editor.Session.Project()), nil
	for _, finding := range p.named {
		p.further = append(p.further, finding.Issue)
	}
	p.further = append(p.further, p.editor.Session.ProjectIssues()...)
	for _, warning := range stage.FontWarnings(p.editor.Session.Document()) {
		p.further = append(p.further, engine.Issue{Type: engine.ProjectProblem, Message: warning})
	}
	p.further = append(p.further, scene.Issues()...)
	p.further = append(p.further, scene.SkippedEvents()...)
	if p.editor.Soundtrack != nil {
		p.further = append(p.further, p.editor.Soundtrack.Issues()...)
	}
}

func (p *Problems) dismiss() {
	s, position := p.editor.Session, 0
	if p.dismissed = nil; names.Properties(s.Project()) == nil {
		return
	}
	for issue := range s.Program().Report().All() {
		if names.Dismisses(s.Project(), s.Program().Document(), issue) {
			p.dismissed = append(p.dismissed, position)
		}
		position++
	}
}

// own returns how many of the document's own issues are listed.
func (p *Problems) own() int {
	if OnlyEmpty(p.editor.Session.Program()) {
		return 0
	}
	return max(p.editor.Session.Program().Report().Len()-len(p.dismissed), 0)
}

// Count returns how many are listed.
func (p *Problems) Count() int { return p.issues() + len(p.Findings.entries) }

// issues returns how many are listed before the check's findings.
func (p *Problems) issues() int { return p.own() + len(p.further) }

// Act offers the fixes of problem i.
func (p *Problems) Act(i int) {
	if i < p.issues() {
		p.Offer(p.Fixes(i))
	} else {
		p.Findings.Offer(p.Findings.entries[i-p.issues()].Fault)
	}
}

func (p *Problems) issue(i int) engine.Issue {
	if own := p.own(); i >= own {
		return p.further[i-own]
	}
	for _, position := range p.dismissed {
		if position <= i {
			i++
		}
	}
	return p.editor.Session.Program().Report().At(i)
}

// Fixes returns the fixes of problem i, which is no finding.
func (p *Problems) Fixes(i int) []quickfix.Fix {
	if n := i - p.own(); n >= 0 && n < len(p.named) {
		return p.named[n].Fixes
	}
	return quickfix.For(p.editor.Session.Document(), p.issue(i))
}

func (p *Problems) isError(issue engine.Issue) bool {
	return issue.Severity() == engine.SeverityError || p.blockers[issue.Message] || p.Findings.stopping[issue.Message]
}

func (p *Problems) item(i int) list.Item {
	if i >= p.issues() {
		return p.findingItem(p.Findings.entries[i-p.issues()])
	}
	item := list.Item{Text: p.issue(i).Message, Dot: p.editor.Palette.Warning}
	if p.isError(p.issue(i)) {
		item.Dot = p.editor.Palette.Error
	}
	if len(p.Fixes(i)) > 0 {
		item.Action = "Fix"
	}
	return item
}

// Pick selects the subject of problem i, and brings it into view.
func (p *Problems) Pick(i int) {
	if i >= p.issues() {
		if e := p.Findings.entries[i-p.issues()]; e.Err != nil {
			p.editor.Host.Report(e.Err)
		} else {
			p.Findings.GoTo(&e.Fault.Worst)
		}
		return
	}
	s := p.editor.Session
	issue := p.issue(i)
	defer p.editor.Host.Redraw()
	if issue.Type == engine.UnsettledConflict || issue.Type == engine.InvalidMarker {
		frame := s.Document().Markers[issue.Place.Index].Frame
		s.Scrub(float64(frame))
		p.Reveal(nil, &frame)
		return
	}
	s.Reveal(issue)
	p.Inspect()
	if place := issue.Place; place.Part == engine.PartTrack {
		p.Reveal(s.Document().Tracks[place.Index], nil)
	} else if place.Part == engine.PartKey {
		track := s.Document().Tracks[place.Index]
		p.Reveal(track, new(track.Keys.At(place.Key).Frame))
	}
}
