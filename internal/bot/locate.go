package bot

import (
	"context"

	"github.com/ekscheck/ekscheck/internal/bot/job"
)

// locate queues a re-check of whatever has the job's commit as its head, each in its own group.
func (t *task) locate(ctx context.Context) error {
	pulls, err := t.repo.OpenPulls(ctx, t.job.Head)
	if err != nil {
		return err
	}
	recheck := t.job
	recheck.Reason = job.Recheck
	for _, pull := range pulls {
		recheck.Pull = pull.Number
		if err := t.Queue.Enqueue(ctx, recheck); err != nil {
			return err
		}
	}
	if len(pulls) > 0 {
		return nil
	}
	// A merge group is in this job's group already, and only its earlier run says what it is built on.
	runs, err := t.repo.Runs(ctx, t.job.Head)
	if err != nil || len(runs) == 0 {
		return err
	}
	tag := job.ParseTag(runs[0].ExternalID)
	if tag.BaseSHA == "" {
		return nil
	}
	recheck.BaseRef, recheck.BaseSHA = tag.BaseRef, tag.BaseSHA
	t.job = recheck
	return t.check(ctx)
}
