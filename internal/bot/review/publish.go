package review

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/report"
)

// Publish brings the App's comments up to date. It reads what is there first, so a repeat writes nothing.
func (r Review) Publish(ctx context.Context, repo *github.Repo, log *slog.Logger) error {
	comments, err := repo.Comments(ctx, r.Pull.Number)
	if err != nil {
		return err
	}
	p := r.plan(comments)
	if len(p.posts)+len(p.changes) == 0 {
		return nil
	}
	// The diff and the comments' lines were read without naming a commit.
	if moved, err := r.moved(ctx, repo); moved || err != nil {
		return err
	}
	if err := r.post(ctx, repo, p.posts, log); err != nil {
		return err
	}
	for i, c := range p.changes {
		if i > 0 {
			if err := repo.Pace(ctx); err != nil {
				return err
			}
		}
		if err := c.apply(ctx, repo); err != nil {
			return err
		}
	}
	log.Info("comments updated", "posted", len(p.posts), "edited", len(p.changes))
	return nil
}

// moved reports whether the pull request has changed since it was read. If so, another job is on its way.
func (r Review) moved(ctx context.Context, repo *github.Repo) (bool, error) {
	now, err := repo.Pull(ctx, r.Pull.Number)
	return !now.Open || now.HeadSHA != r.Pull.HeadSHA || now.BaseRef != r.Pull.BaseRef, err
}

// post sends one review. GitHub refuses it whole for one bad anchor and does not say which, so the comments
// are then sent one by one.
func (r Review) post(ctx context.Context, repo *github.Repo, drafts []github.Draft, log *slog.Logger) error {
	if len(drafts) == 0 {
		return nil
	}
	err := repo.PostReview(ctx, r.Pull, r.heading(len(drafts)), drafts)
	if !github.IsInvalid(err) {
		return err
	}
	if moved, err := r.moved(ctx, repo); moved || err != nil {
		return err
	}
	for _, d := range drafts {
		if err := repo.Pace(ctx); err != nil {
			return err
		}
		if err := repo.PostComment(ctx, r.Pull, d); github.IsInvalid(err) {
			log.Warn("comment refused", "path", d.Path, "line", d.Last, "error", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r Review) heading(comments int) string {
	if all := len(r.Report.Findings); all > comments {
		return fmt.Sprintf("This change has %s, of which %d below. The `ekscheck` check lists them all.", report.Count(all, "new finding"), comments)
	}
	return fmt.Sprintf("This change has %s.", report.Count(comments, "new finding"))
}

func (c change) apply(ctx context.Context, repo *github.Repo) error {
	if err := repo.EditComment(ctx, c.comment.ID, c.body); err != nil || !c.resolve {
		return err
	}
	return repo.Resolve(ctx, c.comment.Thread)
}
