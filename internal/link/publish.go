package link

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/export"
)

// published is an export as clients get it.
type published struct {
	message              []byte
	revision, oversample int
	// files holds all that may be served, by its path under /files/.
	files map[string]file
}

// Status returns the number of the last good export, 0 for none, and why it is out of date if it is.
func (s *Server) Status() (revision int, faults []string) {
	now := s.now()
	if now.export != nil {
		revision = now.export.revision
	}
	if now.errors != nil {
		faults = now.errors.Errors
	}
	return revision, faults
}

// Offer exports the sequence at a path in the background, and sends the result unless a later offer has come.
func (s *Server) Offer(program *engine.Program, sequencePath string, models pose.Models) {
	ctx := s.supersede()
	revision, _ := s.Status()
	go func() {
		// Before the models are read, so that one which changes meanwhile outdates this export.
		files := s.filesOf(program.Document(), sequencePath)
		s.lock.Lock()
		if ctx.Err() == nil {
			s.offered = files
		}
		s.lock.Unlock()
		next, err := prepare(ctx, pose.Compile(program, models), files, revision+1)
		s.settle(ctx, next, err)
	}()
}

// Refuse tells the clients why there is no new export, such as a file that cannot be read.
func (s *Server) Refuse(err error) { s.settle(s.supersede(), nil, err) }

func (s *Server) supersede() context.Context {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.abandon()
	s.offered = nil
	ctx, cancel := context.WithCancel(s.ctx)
	s.abandon = cancel
	return ctx
}

func (s *Server) settle(ctx context.Context, next *published, err error) {
	current := false
	s.update(func() {
		if current = ctx.Err() == nil; !current {
			return
		}
		if err == nil {
			s.state.export = next
		}
		if err != nil || s.state.errors != nil && len(s.state.errors.Errors) > 0 {
			s.state.errors = &errorsMessage{"errors", reasons(err)}
		}
	})
	if current {
		s.tell()
	}
}

// reasons words an error as a list, which is empty for none.
func reasons(err error) []string {
	const most = 20
	list := []string{}
	invalid, ok := errors.AsType[*bake.InvalidError](err)
	if !ok {
		if err != nil {
			list = append(list, err.Error())
		}
		return list
	}
	for issue := range invalid.Report.All() {
		if issue.Severity() == engine.SeverityError {
			if list = append(list, issue.Message); len(list) == most {
				break
			}
		}
	}
	return list
}

func prepare(ctx context.Context, scene *pose.Scene, files *named, revision int) (*published, error) {
	d := scene.Program().Document()
	baked, err := export.Bake(ctx, scene, d.Export)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := baked.Write(ctx, &text); err != nil {
		return nil, err
	}
	message, err := json.Marshal(exportMessage{
		Type: "export", Revision: revision, Export: text.Bytes(), Cast: castOf(d, baked.Document), Files: files.addresses,
		AspectRatio: d.Aspect(), Warnings: append([]string{}, baked.Warnings(export.WindowTerms)...),
	})
	return &published{message, revision, max(d.Export.Oversample, 1), files.files}, err
}
