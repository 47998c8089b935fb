// Package link is the live link: it sends a running game the current export and the
// playhead, and serves the files that the sequence names. docs/live-link.md has the messages.
package link

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"time"

	"cueline/internal/export"
)

// Options say where a link listens, and for whom.
type Options struct {
	// Port is on loopback; 0 takes any that is free.
	Port int
	// Token is made afresh if it is empty.
	Token string
	// Origins lists the web pages that may connect, besides the link's own.
	Origins []string
	// Changed, if set, is called on any goroutine when a client comes or goes, and when there is news for them.
	Changed func()
}

// Server is a running link. Its methods are safe for concurrent use, and none waits for a client.
type Server struct {
	options Options
	http    *http.Server
	ctx     context.Context
	stop    context.CancelFunc

	lock    sync.Mutex
	state   state
	clients map[*client]bool
	// abandon cancels the export in the making, which a later one outdates.
	abandon context.CancelFunc
	models  modelFiles
	live    export.Live
	// watched is the files of the latest call of Publish, once they have been looked at.
	watched *sequenceFiles
}

var goodToken = regexp.MustCompile(`^[A-Za-z0-9_-]{16,128}$`)

// Listen starts a link.
func Listen(o Options) (*Server, error) {
	if o.Token == "" {
		o.Token = rand.Text()
	}
	if !goodToken.MatchString(o.Token) {
		return nil, errors.New("a token is 16 to 128 letters, digits, dashes or underscores")
	}
	var err error
	if o.Origins, err = parseOrigins(o.Origins); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(o.Port)))
	if err != nil {
		return nil, fmt.Errorf("the link cannot %w", err)
	}
	o.Port = listener.Addr().(*net.TCPAddr).Port
	s := &Server{options: o, clients: map[*client]bool{}, abandon: func() {}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.http = &http.Server{Handler: s.guarded(s.routes()), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // it ends only with Close
	return s, nil
}

// Close ends the link and all its connections.
func (s *Server) Close() {
	s.stop()
	_ = s.http.Close() // nothing is left to do with a listener that would not close
}

// Options returns those in force, with which a later link has the same address.
func (s *Server) Options() Options { return s.options }

// Page returns the address of the example game.
func (s *Server) Page() string {
	return fmt.Sprintf("http://127.0.0.1:%d/%s/", s.options.Port, s.options.Token)
}

// Address returns the WebSocket's address.
func (s *Server) Address() string { return "ws" + s.Page()[len("http"):] + "link" }
