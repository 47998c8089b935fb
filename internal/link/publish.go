package link

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/pose"
)

// published is an export as clients get it.
type published struct {
	// content is the part of the message after its revision.
	message, content     []byte
	revision, oversample int
	// files holds all that may be served, by its path under /files/.
	files map[string]file
}

// Status returns the number of the last good export, 0 for none, and why it is out of date if it is.
func (s *Server) Status() (revision int, messages []string) {
	now := s.now()
	if now.export != nil {
		revision = now.export.revision
	}
	if now.errors != nil {
		messages = now.errors.Errors
	}
	return revision, messages
}

// Publish exports the sequence at a path in the background, and sends the result unless it is the
// same as the last, or a later call of Publish has come. The variant, which may be nil, says which one the program is.
func (s *Server) Publish(program *engine.Program, sequencePath string, models pose.Models, variant *doc.Variant) {
	ctx := s.supersede()
	go func() {
		// Before the models are read, so that one which changes meanwhile outdates this export.
		files := s.filesOf(program.Document(), sequencePath)
		s.lock.Lock()
		if ctx.Err() == nil {
			s.watched = files
		}
		s.lock.Unlock()
		next, err := s.prepare(ctx, program, sequencePath, models, variant, files)
		s.settle(ctx, next, err)
	}()
}

// PublishError tells the clients why there is no new export, such as a file that cannot be read.
func (s *Server) PublishError(err error) { s.settle(s.supersede(), nil, err) }

func (s *Server) supersede() context.Context {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.abandon()
	s.watched = nil
	ctx, cancel := context.WithCancel(s.ctx)
	s.abandon = cancel
	return ctx
}

func (s *Server) settle(ctx context.Context, next *published, err error) {
	current := false
	s.update(func() {
		current = ctx.Err() == nil
		if !current {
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
		s.notify()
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
			list = append(list, issue.Message)
			if len(list) == most {
				break
			}
		}
	}
	return list
}

// prepare returns the next export to send, or the last if that has the same content.
func (s *Server) prepare(ctx context.Context, program *engine.Program, path string,
	models pose.Models, variant *doc.Variant, files *sequenceFiles) (*published, error) {
	last, d := cmp.Or(s.now().export, &published{}), program.Document()
	baked, err := s.live.Bake(ctx, program, path, models, variant)
	if err != nil {
		return nil, err
	}
	addresses, served := files.withClipFiles(baked.Result)
	details, err := json.Marshal(exportDetails{
		Cast: castOf(baked.Source, baked.Document), Files: addresses, AspectRatio: d.Aspect(), Warnings: append([]string{}, baked.Warnings()...),
	})
	if err != nil {
		return nil, err
	}
	// The export is JSON already, and too large to scan again.
	message := bytes.NewBuffer(make([]byte, 0, len(last.message)+len(last.message)/8))
	head, _ := fmt.Fprintf(message, `{"type":"export","revision":%d,`, last.revision+1)
	message.WriteString(`"export":`)
	if err := baked.Write(ctx, message); err != nil {
		return nil, err
	}
	message.WriteByte(',')
	message.Write(details[1:])
	if content := message.Bytes()[head:]; !bytes.Equal(content, last.content) {
		return &published{message.Bytes(), content, last.revision + 1, baked.Multiplier, served}, nil
	}
	return last, nil
}
