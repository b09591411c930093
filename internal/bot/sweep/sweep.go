// Package sweep has GitHub send again the webhooks that the receiver failed to take. GitHub never does so unasked.
package sweep

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/ekscheck/ekscheck/internal/github"
)

// Interval is the time between sweeps.
const Interval = 5 * time.Minute

const (
	lookBack    = 6 * time.Hour
	maxAttempts = 7
)

// Run asks for a redelivery of each recent delivery that has only failed.
func Run(ctx context.Context, app *github.App, now time.Time, log *slog.Logger) error {
	attempts, err := app.Attempts(ctx, now.Add(-lookBack))
	if err != nil {
		return err
	}
	var failures []error
	for _, attempt := range due(attempts, now) {
		if err := app.Redeliver(ctx, attempt.ID); err != nil {
			failures = append(failures, err)
			continue
		}
		log.Info("redelivery requested", "delivery", attempt.GUID)
	}
	return errors.Join(failures...)
}

// due returns the latest attempt of each delivery to be tried again, oldest first. attempts are newest first.
func due(attempts []github.Attempt, now time.Time) []github.Attempt {
	deliveries := map[string][]github.Attempt{}
	for _, a := range attempts {
		deliveries[a.GUID] = append(deliveries[a.GUID], a)
	}
	var due []github.Attempt
	// Only a delivery whose first attempt is in view can have its attempts counted.
	for _, first := range slices.Backward(attempts) {
		tries := deliveries[first.GUID]
		if first.Redelivery || len(tries) >= maxAttempts || slices.ContainsFunc(tries, func(a github.Attempt) bool { return a.Succeeded }) {
			continue
		}
		// The gaps grow, so that the attempts outlast an outage of hours.
		if gap := Interval<<(len(tries)-1) - Interval; now.Sub(tries[0].At) >= gap {
			due = append(due, tries[0])
		}
	}
	return due
}
