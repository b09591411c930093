// Package appsetup registers the GitHub App through GitHub's manifest flow, and stores its credentials.
package appsetup

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/ekscheck/ekscheck/internal/github"
)

// flowTime is how long GitHub allows for the whole flow.
const flowTime = time.Hour

// Flow is one registration.
type Flow struct {
	// Org owns the App. When it is empty, the user does.
	Org                string
	APIURL, WebhookURL string
	AllowCommits       bool
	// Save stores the credentials, which GitHub hands out only once.
	Save func(context.Context, github.Credentials) error
	Out  io.Writer
}

// startPage is no html/template, whose use of reflection has the linker keep every method of every client.
const startPage = `<!doctype html>
<meta charset="utf-8">
<title>Create the ekscheck App</title>
<form method="post" action="%s">
<input type="hidden" name="manifest" value="%s">
<button>Continue to GitHub</button>
</form>
<script>document.forms[0].submit()</script>
`

// Run serves a page on loopback that sends the browser to GitHub, and waits for it to come back.
func (f Flow) Run(ctx context.Context) error {
	if hook, err := url.Parse(f.WebhookURL); err != nil || hook.Host == "" || (hook.Scheme != "https" && hook.Scheme != "http") {
		return fmt.Errorf("the webhook URL %q is not like https://HOST/webhook", f.WebhookURL)
	}
	ctx, cancel := context.WithTimeout(ctx, flowTime)
	defer cancel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	origin, state, done := "http://"+listener.Addr().String(), rand.Text(), make(chan error, 1)
	handler, err := f.handler(ctx, origin, state, done)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	// Shutdown lets a save that has begun finish, and the browser get its answer.
	defer func() { _ = server.Shutdown(context.WithoutCancel(ctx)) }()

	fmt.Fprintf(f.Out, "Open this page in a browser that is signed in to GitHub:\n\n  %s/?state=%s\n\n", origin, state)
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("GitHub did not send the browser back: %w", ctx.Err())
	}
}

// handler answers only requests that know state, so that no other page or user can plant an App of their own.
func (f Flow) handler(ctx context.Context, origin, state string, done chan<- error) (http.Handler, error) {
	action, err := github.NewAppURL(f.APIURL, f.Org)
	if err != nil {
		return nil, err
	}
	action.RawQuery = "state=" + state
	manifest, err := f.manifest(origin + "/created")
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, startPage, html.EscapeString(action.String()), html.EscapeString(manifest))
	})
	var once sync.Once
	mux.HandleFunc("GET /created", func(w http.ResponseWriter, r *http.Request) {
		once.Do(func() { done <- f.finish(context.WithoutCancel(ctx), w, r) })
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("state")), []byte(state)) != 1 {
			http.Error(w, "Open the address that ekscheck printed.", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	}), nil
}

func (f Flow) finish(ctx context.Context, w http.ResponseWriter, r *http.Request) error {
	credentials, err := github.ConvertManifest(ctx, f.APIURL, r.URL.Query().Get("code"))
	if err == nil {
		err = f.Save(ctx, credentials)
	}
	if err != nil {
		http.Error(w, "Setting up failed. The terminal says why.", http.StatusInternalServerError)
		return err
	}
	install := credentials.Page + "/installations/new"
	fmt.Fprintf(f.Out, "The App is created and its credentials are stored. Choose its repositories at\n\n  %s\n", install)
	http.Redirect(w, r, install, http.StatusFound)
	return nil
}
