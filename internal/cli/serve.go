package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/diskfile"
	"cueline/internal/link"
	"cueline/internal/model/refs"
	"cueline/internal/project"
	"cueline/internal/sys/filewatch"
)

type serveCommand struct {
	File    string   `arg:"" help:"The sequence to watch."`
	Port    int      `placeholder:"N" help:"The port on 127.0.0.1; by default any that is free."`
	Token   string   `placeholder:"TEXT" help:"The secret in the address; by default a new one. With the port, it keeps the address between runs."`
	Origins []string `name:"allow-origin" sep:"none" placeholder:"URL" help:"A web page that may connect, such as http://localhost:5173; repeat it for more."`
	variantFlags

	// languageFiles are the PO file and the voices that were last looked for.
	languageFiles []string
}

// choose returns the variant of the flags, with the project as it is now.
func (c *serveCommand) choose(d *doc.Document) (chosen, error) {
	source, err := sourceOf(d, c.File, c.needsProject())
	if err != nil {
		return chosen{}, err
	}
	only, err := c.filter(source)
	if err != nil {
		return chosen{}, err
	}
	c.languageFiles = source.LanguageFiles(only.Language.Value)
	return choose(source, only)
}

func (c *serveCommand) publish(ctx context.Context, server *link.Server) {
	var v chosen
	d, _, err := diskfile.Open(ctx, c.File)
	if err == nil {
		v, err = c.choose(d)
	}
	if err != nil {
		server.PublishError(err)
		return
	}
	server.Publish(engine.Compile(v.document), c.File, v.models, v.label)
}

// castFiles returns what the project file, the language's files and the cast's models are now.
// The server watches only the files of a good export.
func (c *serveCommand) castFiles() (files []fs.FileInfo) {
	if !c.needsProject() {
		return nil
	}
	paths := append([]string{project.Locate(c.File)}, c.languageFiles...)
	if p, _ := project.Find(c.File); p != nil {
		for _, pair := range c.Cast {
			_, id, _ := strings.Cut(pair, "=")
			if character := p.Character(id); character != nil {
				path, _ := refs.Locate(filepath.Dir(p.Path), character.Model)
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		info, _ := os.Stat(path) // nil stands for a missing file
		files = append(files, info)
	}
	return files
}

func (c *serveCommand) Run(e *env) error {
	if c.File == standardStream {
		return errors.New("serve watches a file, so it cannot read standard input")
	}
	d, stamp, err := diskfile.Open(e.ctx, c.File)
	if err != nil {
		return err
	}
	castFiles := c.castFiles()
	v, err := c.choose(d)
	if err != nil {
		return err
	}
	news, changes := make(chan struct{}, 1), make(chan struct{}, 1)
	signal := func(to chan<- struct{}) {
		select {
		case to <- struct{}{}:
		default:
		}
	}
	server, err := link.Listen(link.Options{Port: c.Port, Token: c.Token, Origins: c.Origins, Changed: func() { signal(news) }})
	if err != nil {
		return err
	}
	defer server.Close()
	defer diskfile.Watch(c.File, stamp, func(diskfile.Status, diskfile.Stamp) { signal(changes) }).Close()
	if _, err := fmt.Fprintf(e.stdout, "Link: %s\nExample page: %s\n", server.Address(), server.Page()); err != nil {
		return err
	}
	reported, look := "", time.Tick(time.Second)
	server.Publish(engine.Compile(v.document), c.File, v.models, v.label)
	for {
		select {
		case <-e.ctx.Done():
			return nil
		case <-look:
			if now := c.castFiles(); server.Outdated() || !slices.EqualFunc(castFiles, now, filewatch.Unchanged) {
				castFiles = now
				signal(changes)
			}
		case <-changes:
			c.publish(e.ctx, server)
		case <-news:
			revision, problems := server.Status()
			now := fmt.Sprintf("Serving export %d; clients: %d.", revision, len(server.Clients()))
			if len(problems) > 0 {
				now += " There is no newer one:\n" + strings.Join(problems, "\n")
			}
			if now != reported {
				reported = now
				e.report("%s", now)
			}
		}
	}
}
