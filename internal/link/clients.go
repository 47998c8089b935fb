package link

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"
)

const (
	protocol = 1
	// writeTimeout is how long a client may take over one message before it is dropped.
	writeTimeout = time.Minute
)

// state is the latest of each kind of news. A client gets whatever differs from what it was
// last sent, so a slow one skips what it missed and nothing queues for it.
type state struct {
	export   *published
	errors   *errorsMessage
	playhead *Playhead
}

type client struct {
	name string
	news chan struct{}
}

// Clients returns the names of those who are connected.
func (s *Server) Clients() (names []string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for c := range s.clients {
		names = append(names, c.name)
	}
	slices.Sort(names)
	return names
}

// update changes what the lock guards, and wakes the clients.
func (s *Server) update(change func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	change()
	for c := range s.clients {
		select {
		case c.news <- struct{}{}:
		default:
		}
	}
}

func (s *Server) notify() {
	if s.options.Changed != nil {
		s.options.Changed()
	}
}

func (s *Server) now() state {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.state
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // guarded has checked the origin
	if err != nil {
		return // Accept has answered
	}
	c := &client{name: "A game", news: make(chan struct{}, 1)}
	if name := []rune(r.URL.Query().Get("name")); len(name) > 0 {
		c.name = string(name[:min(len(name), 40)])
	}
	s.update(func() { s.clients[c] = true })
	s.notify()
	// A client has nothing to say, and one that speaks is hung up on.
	follow(conn.CloseRead(s.ctx), conn, c.news, s.now)
	_ = conn.CloseNow() // it may be gone already
	s.update(func() { delete(s.clients, c) })
	s.notify()
}

// follow sends the news until the connection or the link ends.
func follow(ctx context.Context, conn *websocket.Conn, news <-chan struct{}, latest func() state) {
	send := func(text []byte) bool {
		ctx, cancel := context.WithTimeout(ctx, writeTimeout)
		defer cancel()
		return conn.Write(ctx, websocket.MessageText, text) == nil
	}
	var sent state
	for open := send(encoded(helloMessage{"hello", protocol})); open; {
		select {
		case <-ctx.Done():
			return
		case <-news:
		}
		now := latest()
		if now.export != sent.export {
			open = send(now.export.message)
		}
		if now.errors != sent.errors {
			open = open && send(encoded(*now.errors))
		}
		if now.playhead != nil && now.export != nil && (now.playhead != sent.playhead || now.export != sent.export) {
			open = open && send(encoded(now.playhead.message(now.export.oversample)))
		}
		sent = now
	}
}

func encoded[T helloMessage | errorsMessage | playheadMessage](message T) []byte {
	text, _ := json.Marshal(message) // these hold only text and finite numbers
	return text
}
