package bot

import (
	"context"
	"errors"

	"github.com/ekscheck/ekscheck/internal/bot/checkrun"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/github"
)

// openRun returns the job's run on the head: the one that answers it already, or else a new one.
// Only the newest run counts, since that is the one that GitHub shows.
func (t *task) openRun(ctx context.Context, pull github.Pull) (github.Run, error) {
	runs, err := t.repo.Runs(ctx, pull.HeadSHA)
	if err != nil {
		return github.Run{}, err
	}
	if len(runs) > 0 && t.answers(runs[0], pull) {
		return runs[0], t.cancel(ctx, runs[1:])
	}
	if err := t.cancel(ctx, runs); err != nil {
		return github.Run{}, err
	}
	return t.repo.StartRun(ctx, pull.HeadSHA, t.tag(pull).String())
}

// answers reports whether a run is this job's own or, for a push, a verdict on the same change.
func (t *task) answers(run github.Run, pull github.Pull) bool {
	tag := job.ParseTag(run.ExternalID)
	if tag.Pull != pull.Number || tag.BaseRef != pull.BaseRef {
		return false
	}
	if tag.Delivery == t.job.Delivery {
		return !tag.Aborted || t.try > 1 // On a first try, someone has asked for a redelivery.
	}
	return t.job.Reason == job.Push && run.Completed && !tag.Aborted
}

// cancelStale completes the runs that an interrupted job left on a head that has been replaced or closed.
func (t *task) cancelStale(ctx context.Context, pull github.Pull) error {
	var heads []string
	if t.job.Before != "" && t.job.Before != pull.HeadSHA {
		heads = append(heads, t.job.Before)
	}
	if !pull.Open {
		heads = append(heads, pull.HeadSHA)
	}
	for _, head := range heads {
		runs, err := t.repo.Runs(ctx, head)
		if err != nil {
			return err
		}
		if err := t.cancel(ctx, runs); err != nil {
			return err
		}
	}
	return nil
}

// cancel completes those of the runs that this pull request has in progress. Its jobs run one at a time,
// so no other is at work on them.
func (t *task) cancel(ctx context.Context, runs []github.Run) error {
	for _, run := range runs {
		if !run.Completed && job.ParseTag(run.ExternalID).Pull == t.job.Pull {
			if err := t.abort(ctx, run, checkrun.Superseded()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *task) abort(ctx context.Context, run github.Run, result github.Result) error {
	tag := job.ParseTag(run.ExternalID)
	tag.Aborted = true
	run.ExternalID = tag.String()
	return t.repo.Conclude(ctx, run, result)
}

// giveUp fails the head's run with the cause, unless it has its verdict.
func (t *task) giveUp(ctx context.Context, cause error) error {
	switch t.job.Reason {
	case job.Locate:
		return nil
	case job.Button:
		return t.refuse(ctx, cause.Error())
	}
	pull, err := t.subject(ctx)
	if err != nil {
		// The run can still be concluded when it is only the pull request that cannot be read.
		pull = github.Pull{Number: t.job.Pull, Open: true, HeadSHA: t.job.Head}
		if runs, _ := t.repo.Runs(ctx, pull.HeadSHA); len(runs) > 0 {
			pull.BaseRef = job.ParseTag(runs[0].ExternalID).BaseRef
		}
	}
	return errors.Join(t.failRun(ctx, pull, cause), t.cancelStale(ctx, pull))
}

func (t *task) failRun(ctx context.Context, pull github.Pull, cause error) error {
	if !pull.Open {
		return nil
	}
	run, err := t.openRun(ctx, pull)
	if err != nil || run.Completed {
		return err
	}
	return t.abort(ctx, run, checkrun.Aborted(cause.Error()))
}
