package receiver_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/bot/receiver"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

func TestBadDeliveriesCauseNoAPICall(t *testing.T) {
	r := bottest.New(t, nil, githubtest.Options{})
	r.Propose("topic", githubtest.Files{"main.tf": ""})
	good := r.Take()[0]
	replace := func(old, with string) func(*githubtest.Delivery) {
		return func(d *githubtest.Delivery) { d.Body = bytes.ReplaceAll(d.Body, []byte(old), []byte(with)) }
	}
	body := func(text string) func(*githubtest.Delivery) {
		return func(d *githubtest.Delivery) { d.Body = []byte(text) }
	}
	signature := func(value string) func(http.Header) {
		return func(h http.Header) { h.Set("X-Hub-Signature-256", value) }
	}
	for name, c := range map[string]struct {
		delivery func(*githubtest.Delivery)
		header   func(http.Header)
		want     int
	}{
		"unsigned":            {header: signature(""), want: 401},
		"signed for another":  {header: signature(githubtest.Delivery{}.Header().Get("X-Hub-Signature-256")), want: 401},
		"not hex":             {header: signature("sha256=zz"), want: 401},
		"oversized":           {delivery: body(string(good.Body) + strings.Repeat(" ", receiver.MaxBody)), want: 413},
		"not JSON":            {delivery: body("payload=x"), want: 400},
		"null":                {delivery: body("null"), want: 400},
		"empty object":        {delivery: body("{}"), want: 400},
		"only an action":      {delivery: body(`{"action": "opened"}`), want: 400},
		"no event":            {delivery: func(d *githubtest.Delivery) { d.Event = "" }, want: 400},
		"bad delivery id":     {delivery: func(d *githubtest.Delivery) { d.GUID = "a b\n" }, want: 400},
		"no number":           {delivery: replace(`"number":1`, `"number":0`), want: 400},
		"path in a name":      {delivery: replace(`"infra"`, `".."`), want: 400},
		"path in a commit":    {delivery: replace(r.Pull(1).Head, "../x"), want: 400},
		"ping":                {delivery: func(d *githubtest.Delivery) { d.Event = "ping" }, want: 200},
		"event of the future": {delivery: func(d *githubtest.Delivery) { d.Event = "teleport" }, want: 200},
		"other action":        {delivery: replace(`"opened"`, `"labeled"`), want: 200},
	} {
		d := good
		if c.delivery != nil {
			c.delivery(&d)
		}
		header := d.Header()
		if c.header != nil {
			c.header(header)
		}
		handler := receiver.Receiver{Secret: secret(githubtest.WebhookSecret, nil), Queue: r.App.Queue, Log: r.Worker.Log}
		if got := handler.Receive(t.Context(), header, bytes.NewReader(d.Body)); got.Status != c.want {
			t.Errorf("%s: got %+v, want %d", name, got, c.want)
		}
	}
	if r.App.Queue.Wait(); len(r.Requests()) > 0 {
		t.Errorf("requests: %v", r.Requests())
	}
}

func secret(value string, err error) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return value, err }
}

type brokenQueue struct{ tried bool }

func (q *brokenQueue) Enqueue(context.Context, job.Job) error {
	q.tried = true
	return errors.New("down")
}

func TestOwnTroubleIsA503(t *testing.T) {
	r := bottest.New(t, nil, githubtest.Options{})
	r.Propose("topic", githubtest.Files{"main.tf": ""})
	d := r.Take()[0]
	for name, get := range map[string]func(context.Context) (string, error){
		"empty secret": secret("", nil), "no secret": secret("", errors.New("not found")), "queue": secret(githubtest.WebhookSecret, nil),
	} {
		queue := &brokenQueue{}
		handler := receiver.Receiver{Secret: get, Queue: queue, Log: slog.New(slog.DiscardHandler)}
		if got := handler.Receive(t.Context(), d.Header(), bytes.NewReader(d.Body)); got.Status != 503 || queue.tried != (name == "queue") {
			t.Errorf("%s: got %+v, and tried the queue: %t", name, got, queue.tried)
		}
	}
}
