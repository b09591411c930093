package server_test

import (
	"context"
	"io/fs"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/bot/server"
	"github.com/ekscheck/ekscheck/internal/bot/sweep"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// held returns a rig whose engine waits until release is closed.
func held(t *testing.T, limits server.Limits) (r *bottest.Rig, release chan struct{}) {
	r, release = bottest.New(t, nil, githubtest.Options{}), make(chan struct{})
	r.App = server.New(r.Worker, githubtest.WebhookSecret, limits)
	r.Worker.Engine = func(ctx context.Context, base, head fs.FS, opts checks.Options) (*checks.Report, error) {
		select {
		case <-release:
		case <-ctx.Done():
		}
		return bottest.Engine(ctx, base, head, opts)
	}
	r.Propose("one", githubtest.Files{"one.tf": ""})
	r.Propose("two", githubtest.Files{"two.tf": ""})
	return r, release
}

func TestDeliveryRefusedByAFullQueueIsRecoveredByTheSweep(t *testing.T) {
	r, release := held(t, server.Limits{Jobs: 1, Workers: 1})
	due := r.Take()
	if first, second := r.Post(due[0]), r.Post(due[1]); first != 202 || second != 503 {
		t.Fatalf("got %d and %d", first, second)
	}
	close(release)
	r.App.Queue.Wait()
	for range 150 { // The failure is on the second page.
		r.Record(due[0], 202)
	}
	r.Expect(1, "success")
	for range 2 {
		r.Must(sweep.Run(t.Context(), r.Worker.App, time.Now().Add(time.Hour), r.Worker.Log))
		r.Expect(2, "success")
	}
	if n := r.Count("POST", "/attempts"); n != 1 {
		t.Errorf("%d redeliveries", n)
	}
}

func TestStoppingLeavesNoRunInProgress(t *testing.T) {
	for grace, want := range map[time.Duration]string{time.Hour: "success", 0: "failure"} {
		r, release := held(t, server.Limits{Jobs: 9, Workers: 1, Grace: grace})
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		r.Must(err)
		ctx, stop := context.WithCancel(t.Context())
		stopped := make(chan error)
		go func() { stopped <- r.App.Serve(ctx, listener) }()

		origin := "http://" + listener.Addr().String()
		health, err := http.Get(origin + "/healthz")
		r.Must(err)
		r.Must(health.Body.Close())
		for _, d := range r.Take() {
			if status, err := r.Send(origin+"/webhook", d); status != 202 || health.StatusCode != 200 {
				t.Fatalf("webhook: %d, %v; health: %d", status, err, health.StatusCode)
			}
		}
		if stop(); grace > 0 {
			close(release)
		}
		r.Must(<-stopped)
		r.Expect(1, want)
		if run := r.Expect(2, want); grace == 0 {
			r.Contains(run.Output.Summary, "the server was stopped")
		}
	}
}
