package github

import (
	"context"
	"fmt"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// Anchor is a range of lines in a file of a pull request's head.
type Anchor struct {
	Path        string
	First, Last int
}

// Draft is a review comment to be posted.
type Draft struct {
	Anchor
	Body string
}

// Comment is a review comment with which the App started a thread.
type Comment struct {
	Draft
	ID int64
	// Commit is the head on which it was posted.
	Commit             string
	Thread             string
	Outdated, Resolved bool
}

func (r *Repo) reviewComments(ctx context.Context, pull int) ([]*gh.PullRequestComment, error) {
	return list(ctx, r.client, func(page gh.ListOptions) ([]*gh.PullRequestComment, *gh.Response, error) {
		return r.rest.PullRequests.ListComments(ctx, r.Owner, r.Name, pull, &gh.PullRequestListCommentsOptions{ListOptions: page})
	})
}

// Comments returns the App's own comments on a pull request, oldest first.
func (r *Repo) Comments(ctx context.Context, pull int) ([]Comment, error) {
	own, err := r.ownComments(ctx, pull)
	if err != nil || len(own) == 0 {
		return nil, err
	}
	threads, err := r.threads(ctx, pull)
	if err != nil {
		return nil, err
	}
	var comments []Comment
	for _, c := range own {
		thread := threads[c.GetNodeID()]
		anchor := Anchor{Path: c.GetPath(), First: c.GetLine(), Last: c.GetLine()}
		if c.StartLine != nil {
			anchor.First = *c.StartLine
		}
		comments = append(comments, Comment{
			Draft: Draft{anchor, c.GetBody()}, ID: c.GetID(), Commit: c.GetOriginalCommitID(),
			Thread: thread.ID, Outdated: thread.IsOutdated, Resolved: thread.IsResolved,
		})
	}
	return comments, nil
}

func (r *Repo) ownComments(ctx context.Context, pull int) ([]*gh.PullRequestComment, error) {
	all, err := r.reviewComments(ctx, pull)
	if err != nil {
		return nil, fmt.Errorf("listing comments: %w", err)
	}
	if len(all) == 0 {
		return nil, nil
	}
	login, err := r.app.login(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(c *gh.PullRequestComment) bool {
		return c.GetUser().GetLogin() != login || c.InReplyTo != nil
	}), nil
}

// postOnce runs post, and runs it again after a failure only if the draft did not arrive.
func (r *Repo) postOnce(ctx context.Context, pull Pull, draft Draft, post func() error) error {
	return r.retry(ctx, func(again bool) error {
		if again {
			own, err := r.ownComments(ctx, pull.Number)
			if err != nil || slices.ContainsFunc(own, func(c *gh.PullRequestComment) bool {
				return c.GetOriginalCommitID() == pull.HeadSHA && strings.TrimSpace(c.GetBody()) == strings.TrimSpace(draft.Body)
			}) {
				return err
			}
		}
		return post()
	})
}

func (d Draft) request() *gh.DraftReviewComment {
	c := &gh.DraftReviewComment{Path: &d.Path, Body: &d.Body, Line: &d.Last, Side: new("RIGHT")}
	if d.First < d.Last {
		c.StartLine, c.StartSide = &d.First, c.Side
	}
	return c
}

// PostReview posts one or more comments as a review of the pull request's head. GitHub takes all or none.
func (r *Repo) PostReview(ctx context.Context, pull Pull, body string, drafts []Draft) error {
	review := &gh.PullRequestReviewRequest{CommitID: &pull.HeadSHA, Body: &body, Event: new("COMMENT")}
	for _, d := range drafts {
		review.Comments = append(review.Comments, d.request())
	}
	err := r.postOnce(ctx, pull, drafts[0], func() error {
		_, _, err := r.rest.PullRequests.CreateReview(ctx, r.Owner, r.Name, pull.Number, review)
		return err
	})
	if err != nil {
		return fmt.Errorf("posting the review: %w", err)
	}
	return nil
}

// PostComment posts one comment on the pull request's head.
func (r *Repo) PostComment(ctx context.Context, pull Pull, draft Draft) error {
	d := draft.request()
	comment := &gh.PullRequestComment{
		CommitID: &pull.HeadSHA, Path: d.Path, Body: d.Body, Line: d.Line, Side: d.Side, StartLine: d.StartLine, StartSide: d.StartSide,
	}
	err := r.postOnce(ctx, pull, draft, func() error {
		_, _, err := r.rest.PullRequests.CreateComment(ctx, r.Owner, r.Name, pull.Number, comment)
		return err
	})
	if err != nil {
		return fmt.Errorf("posting a comment: %w", err)
	}
	return nil
}

// EditComment replaces the body of a comment, unless it has been deleted.
func (r *Repo) EditComment(ctx context.Context, id int64, body string) error {
	_, err := call(ctx, r.client, func() (*gh.PullRequestComment, *gh.Response, error) {
		return r.rest.PullRequests.EditComment(ctx, r.Owner, r.Name, id, &gh.PullRequestComment{Body: &body})
	})
	if err != nil && !isNotFound(err) {
		return fmt.Errorf("editing a comment: %w", err)
	}
	return nil
}
