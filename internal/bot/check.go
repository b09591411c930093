package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/checkrun"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/bot/review"
	"github.com/ekscheck/ekscheck/internal/github"
)

var errLagging = errors.New("GitHub does not show the push yet")

// subject reads the job's pull request as it is now. A merge group is given as one without a number.
func (t *task) subject(ctx context.Context) (github.Pull, error) {
	if t.job.Pull == 0 {
		return github.Pull{Open: true, HeadSHA: t.job.Head, BaseRef: t.job.BaseRef}, nil
	}
	return t.repo.Pull(ctx, t.job.Pull)
}

// check gives the current head its run, and then its review. The run never depends on the review.
func (t *task) check(ctx context.Context) error {
	pull, err := t.subject(ctx)
	if err != nil {
		return err
	}
	// A webhook can overtake the API. The same is seen after a push that was undone, so the wait is short.
	if pull.HeadSHA == t.job.Before && t.try <= 2 {
		return errLagging
	}
	if err := t.cancelStale(ctx, pull); err != nil || !pull.Open {
		return err
	}
	run, err := t.openRun(ctx, pull)
	if err != nil {
		return err
	}
	a, err := t.analyse(ctx, pull)
	if err != nil {
		return err
	}
	// The review is worked out first, for the run's buttons. It gets only half of the time that is left.
	deadline, _ := ctx.Deadline()
	half, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
	defer cancel()
	r, reviewErr := t.review(half, a)
	if !run.Completed {
		if err := t.conclude(ctx, run, a, r); err != nil {
			return err
		}
	}
	if reviewErr != nil || pull.Number == 0 {
		return reviewErr
	}
	return r.Publish(ctx, t.repo, t.log)
}

func (t *task) conclude(ctx context.Context, run github.Run, a *analysis, r review.Review) error {
	peers, err := t.peers(ctx, a.pull)
	if err != nil {
		return err
	}
	result := checkrun.Outcome{Change: a.change(), Report: a.report, Settings: a.settings, SettingsError: a.settingsError, Peers: peers}.Result()
	if r.MayCommit && !a.pull.Fork {
		result.Buttons = buttons(r)
	}
	if err := t.repo.Conclude(ctx, run, result); err != nil {
		return err
	}
	t.log.Info("check run concluded", "head", a.pull.HeadSHA, "conclusion", result.Conclusion, "findings", len(a.report.Findings))
	return nil
}

// peers judges the other open pull requests with the same head. Otherwise a harmless one, against a base that
// has the fault already, would turn the commit green for all of them.
func (t *task) peers(ctx context.Context, pull github.Pull) ([]checkrun.Peer, error) {
	if pull.Number == 0 {
		return nil, nil
	}
	others, err := t.repo.OpenPulls(ctx, pull.HeadSHA)
	if err != nil {
		return nil, err
	}
	var peers []checkrun.Peer
	judged := map[string]bool{pull.BaseRef: true}
	for _, other := range others {
		if other.Number == pull.Number || judged[other.BaseRef] {
			continue // One head on one base is one change, whoever proposes it.
		}
		judged[other.BaseRef] = true
		a, err := t.analyse(ctx, other)
		if err != nil {
			return nil, err
		}
		peers = append(peers, checkrun.Peer{Number: other.Number, Verdict: a.report.Verdict(a.settings)})
	}
	return peers, nil
}

// review places the findings in the pull request's diff.
func (t *task) review(ctx context.Context, a *analysis) (review.Review, error) {
	r := review.Review{Change: a.change(), Pull: a.pull, Report: a.report, Quiet: a.pull.Draft && !a.settings.Drafts}
	if a.pull.Number == 0 {
		return r, nil
	}
	var err error
	if r.MayCommit, err = t.repo.MayCommit(ctx); err != nil || len(a.report.Findings) == 0 {
		return r, err
	}
	patches, err := t.repo.Patches(ctx, a.pull.Number)
	if err != nil {
		return r, err
	}
	r.Placed = review.Place(a.report.Findings, a.head, review.ParseDiff(patches), !a.settings.NoSuggestions)

	// Each fix works alone. Suggestions are also accepted in batches, so those offered must work together.
	var suggested []checks.Finding
	for _, p := range r.Placed {
		if p.Suggested {
			suggested = append(suggested, p.Finding)
		}
	}
	together, err := t.compatible(ctx, a, suggested)
	for i, p := range r.Placed {
		r.Placed[i].Suggested = slices.ContainsFunc(together, func(f checks.Finding) bool { return f.Fingerprint == p.Fingerprint })
	}
	return r, err
}

func (t *task) tag(pull github.Pull) job.Tag {
	return job.Tag{Pull: pull.Number, BaseRef: pull.BaseRef, BaseSHA: t.job.BaseSHA, Delivery: t.job.Delivery}
}
