package github

import (
	"context"
	"errors"
	"fmt"
	"time"

	gh "github.com/google/go-github/v60/github"
)

// Attempt is one try at delivering a webhook. The attempts at one delivery share a GUID.
type Attempt struct {
	ID                    int64
	GUID                  string
	At                    time.Time
	Succeeded, Redelivery bool
}

// Attempts returns the App's webhook attempts since a time, newest first.
func (a *App) Attempts(ctx context.Context, since time.Time) ([]Attempt, error) {
	c, err := a.client()
	if err != nil {
		return nil, err
	}
	var attempts []Attempt
	page := gh.ListCursorOptions{PerPage: pageSize}
	for {
		var rows []*gh.HookDelivery
		var resp *gh.Response
		if err := c.retry(ctx, func(bool) (err error) {
			rows, resp, err = c.rest.Apps.ListHookDeliveries(ctx, &page)
			return err
		}); err != nil {
			return nil, fmt.Errorf("listing webhook deliveries: %w", err)
		}
		for _, row := range rows {
			if row.GetDeliveredAt().Before(since) {
				return attempts, nil
			}
			attempts = append(attempts, Attempt{
				ID: row.GetID(), GUID: row.GetGUID(), At: row.GetDeliveredAt().Time,
				Succeeded: row.GetStatusCode()/100 == 2, Redelivery: row.GetRedelivery(),
			})
		}
		if page.Cursor = resp.Cursor; page.Cursor == "" {
			return attempts, nil
		}
	}
}

// Redeliver asks GitHub to send a webhook again.
func (a *App) Redeliver(ctx context.Context, attempt int64) error {
	c, err := a.client()
	if err != nil {
		return err
	}
	err = c.retry(ctx, func(bool) error {
		_, _, err := c.rest.Apps.RedeliverHookDelivery(ctx, attempt)
		if _, accepted := errors.AsType[*gh.AcceptedError](err); accepted {
			return nil
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("asking for a redelivery: %w", err)
	}
	return nil
}
