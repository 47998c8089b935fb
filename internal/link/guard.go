package link

import (
	"crypto/subtle"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"cueline/players"
)

// parseOrigins returns pages' addresses as a browser sends them in Origin.
func parseOrigins(pages []string) (origins []string, err error) {
	for _, page := range pages {
		u, err := url.Parse(strings.TrimSpace(page))
		if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return nil, fmt.Errorf("%q is not a web page's address, such as http://localhost:5173", page)
		}
		origins = append(origins, u.Scheme+"://"+strings.ToLower(u.Host))
	}
	return origins, nil
}

// guarded lets through only those who have the token, and takes it off the path. The check of Host
// stops a site that points its own name at loopback, and that of Origin a page that has learnt the address.
func (s *Server) guarded(next http.Handler) http.Handler {
	// Unreal's client leaves the port out of both headers, and may leave the scheme out of Origin.
	hosts := []string{"127.0.0.1", "localhost", fmt.Sprint("127.0.0.1:", s.options.Port), fmt.Sprint("localhost:", s.options.Port)}
	origins := slices.Concat(hosts, s.options.Origins)
	for _, host := range hosts {
		origins = append(origins, "http://"+host)
	}
	next = http.StripPrefix("/"+s.options.Token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !slices.Contains(hosts, r.Host):
			http.Error(w, "The link answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case origin != "" && !slices.Contains(origins, origin):
			http.Error(w, "The link has not been told to allow this page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.options.Token)) != 1:
			http.Error(w, "The token is wrong. Copy the whole address from Cueline.", http.StatusForbidden)
		case rest == "" && !strings.HasSuffix(r.URL.Path, "/"):
			http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
		default:
			if origin != "" {
				w.Header().Set("Access-Control-Allow-Origin", origin)
			}
			w.Header().Set("Vary", "Origin")
			w.Header().Set("Referrer-Policy", "no-referrer")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) routes() http.Handler {
	page, _ := fs.Sub(players.Files, "js") // the name is a valid one
	mux := http.NewServeMux()
	mux.HandleFunc("GET /link", s.serveSocket)
	mux.HandleFunc("GET /files/", s.serveFile)
	mux.Handle("GET /src/", http.FileServerFS(page))
	mux.Handle("GET /example/", http.FileServerFS(page))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		name := "example/index.html"
		if _, err := fs.Stat(page, "example/three/build/three.module.js"); err != nil {
			name = "example/no-three.html"
		}
		http.ServeFileFS(w, r, page, name)
	})
	return mux
}
