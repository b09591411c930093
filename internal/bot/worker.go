// Package bot is the App's worker: a job goes in, and a check run and a review come out.
//
// There is no database. Each try reads from GitHub what earlier ones wrote and does what is left,
// so a job may be repeated at any point.
package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/github"
)

// LastTry is the try that gives up, and concludes the run with the reason. A queue hands out further tries,
// for when that one crashes or cannot reach GitHub.
const LastTry = 5

// DefaultBackoff spreads the tries up to LastTry over about four minutes, and all of them over twenty.
const DefaultBackoff = 15 * time.Second

const (
	// tryTime is how long a try may work, unless its context ends sooner.
	tryTime = 100 * time.Second
	// giveUpTime is kept back from the context's deadline for concluding the run.
	giveUpTime = 15 * time.Second
)

// Engine is checks.Run.
type Engine func(ctx context.Context, base, head fs.FS, opts checks.Options) (*checks.Report, error)

// Worker does jobs. It is safe for concurrent use, by jobs of different groups.
type Worker struct {
	App    *github.App
	Engine Engine
	// Queue takes the jobs that a job.Locate finds.
	Queue job.Queue
	// Today gives the day on which support dates are judged.
	Today func() time.Time
	// Backoff is the wait after a first failed try. It doubles with each, up to LastTry.
	Backoff time.Duration
	Log     *slog.Logger
}

// task is one try at a job.
type task struct {
	*Worker
	job  job.Job
	try  int
	repo *github.Repo
	log  *slog.Logger
}

var (
	errPanic   = errors.New("ekscheck hit an internal error, which its log describes")
	errTimeout = errors.New("the check ran out of time")
	errStopped = errors.New("the server was stopped before the check had finished")
	errCrashed = fmt.Errorf("%d tries failed or were cut short", LastTry)
)

// Handle is a job.Handler. Cancelling ctx makes it give up.
func (w *Worker) Handle(ctx context.Context, j job.Job, try int) time.Duration {
	t := &task{Worker: w, job: j, try: try, repo: w.App.Repo(j.Installation, j.Repository), log: j.Logger(w.Log).With("try", try)}
	err := errCrashed
	if try <= LastTry {
		err = t.attempt(ctx)
	}
	if err == nil {
		return 0
	}
	if try < LastTry && !permanent(err) {
		t.log.Warn("try failed", "error", err)
		return t.wait(err)
	}

	t.log.Error("giving up", "error", err)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), giveUpTime)
	defer cancel()
	if err := t.giveUp(ctx, err); err != nil {
		t.log.Error("check run not concluded", "error", err)
		if !permanent(err) {
			return t.wait(err)
		}
	}
	return 0
}

// attempt does the job, and returns in time even if the engine does not.
func (t *task) attempt(ctx context.Context) error {
	limit := tryTime
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline)-giveUpTime)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := t.guard(func() error { return t.do(ctx) })
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return errTimeout
	case err != nil && ctx.Err() != nil:
		return errStopped
	}
	return err
}

func (t *task) do(ctx context.Context) error {
	switch t.job.Reason {
	case job.Locate:
		return t.locate(ctx)
	case job.Button:
		return t.press(ctx)
	}
	return t.check(ctx)
}

// guard turns a panic into an error. The panic's value is not logged, since it may quote a file.
func (t *task) guard(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			t.log.Error("panic", "type", fmt.Sprintf("%T", value), "stack", string(debug.Stack()))
			err = errPanic
		}
	}()
	return work()
}

func permanent(err error) bool {
	refusal, ok := errors.AsType[*github.Error](err)
	return ok && refusal.Permanent || errors.Is(err, errPanic) || errors.Is(err, errStopped)
}

func (t *task) wait(err error) time.Duration {
	wait := t.Backoff << (min(t.try, LastTry) - 1)
	if refusal, ok := errors.AsType[*github.Error](err); ok {
		wait = max(wait, refusal.RetryAfter)
	}
	return wait
}
