// Package githubtest is a stand-in for GitHub, for the tests and the demo.
//
// It serves one repository on loopback, over a real git repository, and refuses what GitHub is known to refuse.
// It shares no code with the App, so that the two cannot agree on a mistake. It was written from GitHub's
// documentation and from reports of its behaviour, and has not been compared with the live service.
package githubtest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"
)

// The identities of the stand-in's App and repository.
const (
	AppID         = 4242
	Installation  = 7
	RepositoryID  = 1001
	Owner, Name   = "acme", "infra"
	WebhookSecret = "stand-in-webhook-secret"
	// Writer may push to the repository. Every other user may only read it.
	Writer = "maintainer"

	slug = "ekscheck"
)

var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err) // It fails only for a size that is not allowed.
	}
	return key
})

// PrivateKey returns the App's key, which is made anew in each process.
func PrivateKey() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())})
}

// Options say how the stand-in differs from github.com with an App that may not commit.
type Options struct {
	// AllowCommits grants contents: write.
	AllowCommits bool
	// Enterprise serves the API under /api/v3 and /api/graphql.
	Enterprise bool
	// Latency is added to every request.
	Latency time.Duration
	// TreeLimit is the number of entries at which a tree is truncated. Zero means 100,000.
	TreeLimit int
	// PatchLimit is the size past which a file's patch is left out. Zero means 1 MB.
	PatchLimit int
	// OrganizationFiles are the files of the owner's .github repository.
	OrganizationFiles Files
}

// Server is a running stand-in.
type Server struct {
	// APIURL is the REST root.
	APIURL  string
	options Options
	http    *httptest.Server

	mu       sync.Mutex
	repo     *repository
	branches map[string]string
	pulls    []*Pull
	runs     []*Run
	comments []*Comment
	attempts []*attempt
	tokens   []string
	requests []Request
	fault    func(Request) Fault
	// outbox holds the webhooks that have not been taken yet.
	outbox []Delivery
	serial int
}

// Request is a request that reached the stand-in.
type Request struct {
	Method string
	// Path is below the API's root, and has its query.
	Path string
	Body []byte
}

// Start starts a stand-in whose main branch holds files. It keeps its git repository in dir.
func Start(dir string, files Files, options Options) (*Server, error) {
	options.TreeLimit = cmp.Or(options.TreeLimit, 100_000)
	options.PatchLimit = cmp.Or(options.PatchLimit, 1<<20)
	s := &Server{options: options, repo: &repository{dir: dir}, branches: map[string]string{}}
	if _, err := s.repo.git("", "init", "--bare", "--quiet", "--template="); err != nil {
		return nil, err
	}
	if _, err := s.Push("main", files); err != nil {
		return nil, err
	}
	rest, graphQL := "", "/graphql"
	if options.Enterprise {
		rest, graphQL = "/api/v3", "/api/graphql"
	}
	mux := http.NewServeMux()
	mux.Handle(rest+"/", http.StripPrefix(rest, s.intercept(s.routes())))
	mux.Handle("POST "+graphQL, s.intercept(s.asInstallation(s.graphQL)))
	s.http = httptest.NewServer(mux)
	s.APIURL = s.http.URL + rest
	return s, nil
}

// Close stops the stand-in.
func (s *Server) Close() { s.http.Close() }

// Requests returns every request so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// intercept records each request, and adds the latency and the faults.
func (s *Server) intercept(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		request := Request{Method: r.Method, Path: r.URL.RequestURI(), Body: body}
		s.mu.Lock()
		s.requests = append(s.requests, request)
		choose := s.fault
		s.mu.Unlock()

		time.Sleep(s.options.Latency)
		var fault Fault
		if choose != nil {
			fault = choose(request)
		}
		if fault.Status == 0 {
			next.ServeHTTP(w, r)
			return
		}
		if fault.Lands {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		fault.write(w)
	})
}

func (s *Server) nextID() int {
	s.serial++
	return s.serial
}

func (s *Server) nextGUID() string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", s.nextID()) }
