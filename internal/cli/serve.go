package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"cueline/engine"
	"cueline/internal/editor/diskfile"
	"cueline/internal/link"
	"cueline/internal/pose"
)

type serveCommand struct {
	File    string   `arg:"" help:"The sequence to watch."`
	Port    int      `placeholder:"N" help:"The port on 127.0.0.1; by default any that is free."`
	Token   string   `placeholder:"TEXT" help:"The secret in the address; by default a new one. With the port, it keeps the address between runs."`
	Origins []string `name:"allow-origin" sep:"none" placeholder:"URL" help:"A web page that may connect, such as http://localhost:5173; repeat it for more."`
}

func (c *serveCommand) Run(e *env) error {
	if c.File == standardStream {
		return errors.New("serve watches a file, so it cannot read standard input")
	}
	d, stamp, err := diskfile.Open(e.ctx, c.File)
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
	server.Publish(engine.Compile(d), c.File, pose.Files(c.File))
	for {
		select {
		case <-e.ctx.Done():
			return nil
		case <-look:
			if server.Outdated() {
				signal(changes)
			}
		case <-changes:
			if d, _, err := diskfile.Open(e.ctx, c.File); err != nil {
				server.PublishError(err)
			} else {
				server.Publish(engine.Compile(d), c.File, pose.Files(c.File))
			}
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
