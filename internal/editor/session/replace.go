package session

import (
	"cueline/doc"
	"cueline/engine"
)

// Adopt makes p's document, an edited copy of the committed one, one undo step. It keeps the work already done on p.
func (s *Session) Adopt(label string, p *engine.Program) error {
	s.settle()
	s.program = p
	return s.commit(label, p.Document(), nil)
}

// AdoptAuthored is Adopt for a document as a file holds it.
func (s *Session) AdoptAuthored(label string, p *engine.Program) {
	s.settle()
	s.program = p
	s.push(label, p.Document(), nil)
}

// Rewrite changes every state of the history alike, and adds no step: for what
// must hold however far the user undoes. The change keeps all tracks' and keys' ids.
func (s *Session) Rewrite(change func(*doc.Document) *doc.Document) {
	s.settle()
	before := s.Committed()
	for i := range s.history.steps {
		s.history.steps[i].document = change(s.history.steps[i].document)
	}
	s.show()
	s.follow(before)
	s.notify(Edited | Settled | Selected)
}
