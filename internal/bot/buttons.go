package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/checkrun"
	"github.com/ekscheck/ekscheck/internal/bot/review"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/report"
)

// The ids of the buttons. Runs keep them, so they cannot change.
const (
	commitSafe = "commit-safe-fixes"
	commitAll  = "commit-all-fixes"
)

// uncarried returns the findings whose fixes a button commits: those that no suggestion carries.
func uncarried(r review.Review, button string) []checks.Finding {
	var findings []checks.Finding
	for _, p := range r.Placed {
		if p.Fix == nil || p.Suggested && !r.Quiet || !p.Fix.Safe && button != commitAll {
			continue
		}
		if !slices.ContainsFunc(p.Fix.Edits, func(e checks.Edit) bool { return !review.IsRegular(r.Head, e.Path) }) {
			findings = append(findings, p.Finding)
		}
	}
	return findings
}

func buttons(r review.Review) []github.Button {
	var offered []github.Button
	safe, all := len(uncarried(r, commitSafe)), len(uncarried(r, commitAll))
	if safe > 0 {
		offered = append(offered, github.Button{ID: commitSafe, Label: "Commit safe fixes", Description: report.Count(safe, "fix") + " that no suggestion carries"})
	}
	if all > safe {
		offered = append(offered, github.Button{ID: commitAll, Label: "Commit all fixes", Description: fmt.Sprintf("With %d changing what is deployed", all-safe)})
	}
	return offered
}

// press commits the fixes of a button. They are worked out again, since the event is trusted for nothing but who
// pressed what.
func (t *task) press(ctx context.Context) error {
	pull, err := t.subject(ctx)
	if err != nil {
		return err
	}
	if pull.HeadSHA != t.job.Head {
		// This is also what a repeat of a press finds once the commit is made.
		t.log.Info("button ignored", "cause", "the head has moved")
		return nil
	}
	reason, err := t.objection(ctx, pull)
	if err != nil {
		return err
	}
	if reason != "" {
		return t.refuse(ctx, reason)
	}
	a, err := t.analyse(ctx, pull)
	if err != nil {
		return err
	}
	r, err := t.review(ctx, a)
	if err != nil {
		return err
	}
	findings, err := t.compatible(ctx, a, uncarried(r, t.job.Button))
	if err != nil {
		return err
	}
	if len(findings) == 0 {
		return t.refuse(ctx, "no fix is left for this button; re-run the check")
	}
	return t.commit(ctx, a, findings)
}

// objection says why the sender may not have a commit made, or nothing.
func (t *task) objection(ctx context.Context, pull github.Pull) (string, error) {
	switch {
	case !pull.Open:
		return "the pull request is closed", nil
	case pull.Fork:
		return "the branch is in a fork", nil
	}
	if granted, err := t.repo.MayCommit(ctx); err != nil || !granted {
		return "the App may not write to this repository", err
	}
	if may, err := t.repo.MayWrite(ctx, t.job.Sender); err != nil || !may {
		return "the button needs write access to the repository", err
	}
	return "", nil
}

func (t *task) commit(ctx context.Context, a *analysis, findings []checks.Finding) error {
	files, err := fixedFiles(a.head, findings)
	if err != nil {
		return err
	}
	// A commit message is not Markdown, so it has no way to quote a title: "@team" or "fixes #1" in one would act.
	var rules []string
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	err = t.repo.Commit(ctx, github.Commit{
		Branch: a.pull.HeadRef, Parent: a.pull.HeadSHA, Files: files,
		Subject: "Apply " + report.Count(len(findings), "ekscheck fix"),
		Body:    fmt.Sprintf("Rules: %s\nRequested-by: %s", strings.Join(slices.Compact(rules), ", "), t.job.Sender),
	})
	if err == nil {
		t.log.Info("fixes committed", "fixes", len(findings), "sender", t.job.Sender)
		return nil
	}
	// The commit may have landed although its answer was lost, or someone has pushed.
	if now, readErr := t.subject(ctx); readErr == nil && now.HeadSHA != a.pull.HeadSHA {
		return nil
	}
	return err
}

// refuse says on the run why its button did nothing. The run's conclusion stays.
func (t *task) refuse(ctx context.Context, reason string) error {
	t.log.Warn("button refused", "cause", reason, "sender", t.job.Sender)
	runs, err := t.repo.Runs(ctx, t.job.Head)
	if err != nil || len(runs) == 0 || !runs[0].Completed {
		return err
	}
	if summary := checkrun.WithRefusal(runs[0].Summary, reason); summary != runs[0].Summary {
		return t.repo.SetSummary(ctx, runs[0], summary)
	}
	return nil
}
