package github

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v60/github"
)

// Error is a call that failed.
type Error struct {
	// Status is the HTTP status, or 0 when there is none.
	Status  int
	Message string
	// Permanent is true when the same call would fail again.
	Permanent bool
	// RetryAfter is set when a rate limit was hit.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return "GitHub: " + e.Message
	}
	return fmt.Sprintf("GitHub answered %d: %s", e.Status, e.Message)
}

// IsInvalid reports whether GitHub refused what a request held, such as a comment's line.
func IsInvalid(err error) bool { return hasStatus(err, http.StatusUnprocessableEntity) }

func isNotFound(err error) bool { return hasStatus(err, http.StatusNotFound) }

func hasStatus(err error, status int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Status == status
}

// classify sorts the many errors of go-github and net/http into the three that matter: stop, retry, or wait.
func classify(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if e, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return rateLimited(http.StatusForbidden, time.Until(e.Rate.Reset.Time))
	}
	if e, ok := errors.AsType[*gh.AbuseRateLimitError](err); ok {
		if e.RetryAfter != nil {
			return rateLimited(http.StatusForbidden, *e.RetryAfter)
		}
		return rateLimited(http.StatusForbidden, time.Minute)
	}
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return responseError(e.Response, e.Message)
	}
	return &Error{Message: err.Error()}
}

func responseError(resp *http.Response, message string) *Error {
	status := resp.StatusCode
	limited := resp.Header.Get("Retry-After") != "" || resp.Header.Get("X-Ratelimit-Remaining") == "0" ||
		strings.Contains(message, "rate limit")
	if status == http.StatusTooManyRequests || status == http.StatusForbidden && limited {
		return rateLimited(status, rateLimitWait(resp.Header))
	}
	if message == "" {
		message = http.StatusText(status)
	}
	// A 401 passes when the App's key is being rotated.
	passing := status >= 500 || status == http.StatusRequestTimeout || status == http.StatusUnauthorized
	return &Error{Status: status, Message: message, Permanent: !passing}
}

func rateLimited(status int, wait time.Duration) *Error {
	return &Error{Status: status, Message: "rate limit exceeded", RetryAfter: max(wait, time.Millisecond)}
}

func rateLimitWait(header http.Header) time.Duration {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second
	}
	reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64)
	if err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
		return time.Until(time.Unix(reset, 0))
	}
	return time.Minute
}
