package github

import (
	"context"
	"net/http"
	"net/url"
	"time"

	gh "github.com/google/go-github/v60/github"
)

const (
	callTries   = 4
	callTimeout = 30 * time.Second
	// longestWait is how long a call sits out a rate limit. Longer waits are left to the queue.
	longestWait = 5 * time.Second
	pageSize    = 100
)

type client struct {
	rest  *gh.Client
	pause time.Duration
}

func newClient(root *url.URL, transport http.RoundTripper, pause time.Duration) *client {
	rest := gh.NewClient(&http.Client{Transport: transport, Timeout: callTimeout})
	rest.BaseURL = root
	rest.UserAgent = "ekscheck"
	return &client{rest: rest, pause: pause}
}

// retry runs attempt until it succeeds or it is no use going on. again is true from the second attempt,
// when a write may have landed although it was reported as failed.
func (c *client) retry(ctx context.Context, attempt func(again bool) error) error {
	for try := 1; ; try++ {
		err := attempt(try > 1)
		if err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		failure := classify(err)
		if failure.Permanent || failure.RetryAfter > longestWait || try == callTries {
			return failure
		}
		if err := sleep(ctx, max(failure.RetryAfter, c.pause<<(try-1)/2)); err != nil {
			return err
		}
	}
}

// Pace waits out the gap that GitHub asks for between bulk writes.
func (c *client) Pace(ctx context.Context) error { return sleep(ctx, c.pause) }

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// call retries a request that is safe to repeat.
func call[T any](ctx context.Context, c *client, request func() (T, *gh.Response, error)) (T, error) {
	var result T
	err := c.retry(ctx, func(bool) (err error) {
		result, _, err = request()
		return err
	})
	return result, err
}

// list reads every page of a list.
func list[T any](ctx context.Context, c *client, request func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var all []T
	for page := 1; page != 0; {
		err := c.retry(ctx, func(bool) error {
			items, resp, err := request(gh.ListOptions{Page: page, PerPage: pageSize})
			if err == nil {
				all, page = append(all, items...), resp.NextPage
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}
