// Package bottest connects the App to the stand-in for GitHub, for tests.
package bottest

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/internal/bot"
	"github.com/ekscheck/ekscheck/internal/bot/server"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// Rig is a server with the toy Engine and short waits, and the stand-in that it talks to.
type Rig struct {
	*githubtest.Server
	Worker *bot.Worker
	App    *server.Server
	Log    *Log
	t      testing.TB
}

// Log collects log records.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Hub starts a stand-in whose main branch holds files.
func Hub(t testing.TB, files githubtest.Files, options githubtest.Options) *githubtest.Server {
	t.Helper()
	hub, err := githubtest.Start(t.TempDir(), files, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(hub.Close)
	return hub
}

// NewApp returns the App of a stand-in, with nothing cached.
func NewApp(t testing.TB, hub *githubtest.Server) *github.App {
	t.Helper()
	app, err := github.NewApp(github.Config{AppID: githubtest.AppID, PrivateKey: githubtest.PrivateKey(), APIURL: hub.APIURL, Pause: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	return app
}

// New returns a rig whose main branch holds files.
func New(t testing.TB, files githubtest.Files, options githubtest.Options) *Rig {
	t.Helper()
	r := &Rig{Server: Hub(t, files, options), Log: &Log{}, t: t}
	r.Worker = &bot.Worker{
		App: NewApp(t, r.Server), Engine: Engine, Backoff: time.Millisecond, Log: slog.New(slog.NewJSONHandler(r.Log, nil)),
		Today: func() time.Time { return time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC) },
	}
	r.App = server.New(r.Worker, githubtest.WebhookSecret, server.DefaultLimits)
	t.Cleanup(func() {
		r.App.Queue.Drain(0)
		if t.Failed() {
			text := r.Log.String()
			t.Log(text[max(len(text)-8000, 0):])
		}
	})
	return r
}

// Commit pushes files to a branch and returns the commit.
func (r *Rig) Commit(branch string, files githubtest.Files) string {
	r.t.Helper()
	commit, err := r.Push(branch, files)
	r.Must(err)
	return commit
}

// Propose opens a pull request of files on a new branch, and returns its number.
func (r *Rig) Propose(branch string, files githubtest.Files) int {
	r.t.Helper()
	r.Commit(branch, files)
	return r.Open(githubtest.Pull{Branch: branch})
}

// Post hands one webhook to the receiver and returns its status.
func (r *Rig) Post(d githubtest.Delivery) int {
	request := httptest.NewRequest(http.MethodPost, "/webhook", bytes.NewReader(d.Body))
	request.Header = d.Header()
	response := httptest.NewRecorder()
	r.App.ServeHTTP(response, request)
	r.Record(d, response.Code)
	return response.Code
}

// Deliver posts webhooks and waits for their jobs.
func (r *Rig) Deliver(deliveries ...githubtest.Delivery) {
	r.t.Helper()
	for _, d := range deliveries {
		if status := r.Post(d); status/100 != 2 {
			r.t.Fatalf("the %s webhook got %d", d.Event, status)
		}
	}
	r.App.Queue.Wait()
}

// Settle delivers webhooks until none is due.
func (r *Rig) Settle() {
	r.t.Helper()
	for due := r.Take(); len(due) > 0; due = r.Take() {
		r.Deliver(due...)
	}
}

// Expect settles, and returns the newest run on a pull request's head, which must have the conclusion.
// No run anywhere may still be in progress.
func (r *Rig) Expect(pull int, conclusion string) githubtest.Run {
	r.t.Helper()
	r.Settle()
	for _, run := range r.Runs("") {
		if run.Status != "completed" {
			r.t.Fatalf("run %d (%s) is still %s", run.ID, run.ExternalID, run.Status)
		}
	}
	runs := r.Runs(r.Pull(pull).Head)
	if len(runs) == 0 {
		r.t.Fatalf("the head of #%d has no run", pull)
	}
	run := runs[len(runs)-1]
	if run.Conclusion != conclusion {
		r.t.Fatalf("#%d is %s, want %s:\n%s", pull, run.Conclusion, conclusion, run.Output.Summary)
	}
	return run
}

// ExpectComments returns the comments on a pull request, of which there must be n.
func (r *Rig) ExpectComments(pull, n int) []githubtest.Comment {
	r.t.Helper()
	comments := r.Comments(pull)
	if len(comments) != n {
		r.t.Fatalf("#%d has %d comments, want %d: %+v", pull, len(comments), n, comments)
	}
	return comments
}

// Contains fails the test for each part that text lacks.
func (r *Rig) Contains(text string, parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// Must ends the test on an error.
func (r *Rig) Must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// FailFirst answers the first n requests with the method, and part in their path, with a fault.
func (r *Rig) FailFirst(n int, method, part string, fault githubtest.Fault) {
	var mu sync.Mutex
	r.SetFaults(func(request githubtest.Request) githubtest.Fault {
		mu.Lock()
		defer mu.Unlock()
		if n == 0 || request.Method != method || !strings.Contains(request.Path, part) {
			return githubtest.Fault{}
		}
		n--
		return fault
	})
}

// Count returns how many requests had the method, and part in their path.
func (r *Rig) Count(method, part string) int {
	n := 0
	for _, request := range r.Requests() {
		if request.Method == method && strings.Contains(request.Path, part) {
			n++
		}
	}
	return n
}
