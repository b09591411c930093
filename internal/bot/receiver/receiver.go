// Package receiver turns signed webhooks into queued jobs. It calls no GitHub API.
package receiver

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"

	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

// MaxBody is the size of the largest delivery that is read. The events that matter are under 1 MB.
const MaxBody = 4 << 20

var deliveryPattern = lazy.Regexp(`^[\w-]{1,64}$`)

// Receiver answers webhooks.
type Receiver struct {
	// Secret returns the webhook secret. While it fails or is empty, every delivery is refused.
	Secret func(context.Context) (string, error)
	Queue  job.Queue
	Log    *slog.Logger
}

// Answer is the response to a delivery. GitHub shows its text in the App's list of deliveries.
type Answer struct {
	Status int
	Text   string
}

// Receive handles one delivery. It answers 2xx only once the job is queued, since GitHub takes that as done.
func (r *Receiver) Receive(ctx context.Context, header http.Header, body io.Reader) Answer {
	delivery := header.Get("X-GitHub-Delivery")
	if !deliveryPattern().MatchString(delivery) {
		delivery = ""
	}
	log := r.Log.With("delivery", delivery)
	refuse := func(status int, text string) Answer {
		log.Warn("delivery refused", "status", status, "cause", text)
		return Answer{status, text}
	}

	data, err := io.ReadAll(io.LimitReader(body, MaxBody+1))
	signature := header.Get("X-Hub-Signature-256")
	switch {
	case err != nil:
		return refuse(http.StatusBadRequest, "the body could not be read")
	case len(data) > MaxBody:
		return refuse(http.StatusRequestEntityTooLarge, "the body is over 4 MB")
	case signature == "":
		return refuse(http.StatusUnauthorized, "the delivery is not signed")
	}
	secret, err := r.Secret(ctx)
	if err != nil || secret == "" {
		log.Error("no webhook secret", "error", err)
		return Answer{http.StatusServiceUnavailable, "the webhook secret is not set"}
	}
	if !github.Signed(data, signature, secret) {
		return refuse(http.StatusUnauthorized, "the signature is wrong")
	}

	j, err := jobFor(header.Get("X-GitHub-Event"), delivery, data)
	switch {
	case errors.Is(err, github.ErrOtherEvent):
		return Answer{http.StatusOK, "nothing to do"}
	case err != nil:
		return refuse(http.StatusBadRequest, err.Error())
	}
	if err := r.Queue.Enqueue(ctx, j); err != nil {
		j.Logger(r.Log).Error("job not queued", "error", err)
		return Answer{http.StatusServiceUnavailable, "the job could not be queued"}
	}
	j.Logger(r.Log).Info("job queued")
	return Answer{http.StatusAccepted, "queued"}
}

func (r *Receiver) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	answer := r.Receive(req.Context(), req.Header, req.Body)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(answer.Status)
	_, _ = io.WriteString(w, answer.Text+"\n")
}
