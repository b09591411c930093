package github

import (
	"context"
	"fmt"

	gh "github.com/google/go-github/v60/github"
)

// Pull is a pull request as it was when it was read.
type Pull struct {
	Number      int
	Open, Draft bool
	// Fork is true when HeadRef is not a branch of this repository.
	Fork             bool
	HeadSHA, HeadRef string
	BaseRef          string
}

func (r *Repo) pullOf(p *gh.PullRequest) Pull {
	return Pull{
		Number:  p.GetNumber(),
		Open:    p.GetState() == "open",
		Draft:   p.GetDraft(),
		Fork:    p.GetHead().GetRepo().GetID() != r.ID,
		HeadSHA: p.GetHead().GetSHA(),
		HeadRef: p.GetHead().GetRef(),
		BaseRef: p.GetBase().GetRef(),
	}
}

// Pull reads a pull request.
func (r *Repo) Pull(ctx context.Context, number int) (Pull, error) {
	p, err := call(ctx, r.client, func() (*gh.PullRequest, *gh.Response, error) {
		return r.rest.PullRequests.Get(ctx, r.Owner, r.Name, number)
	})
	if err != nil {
		return Pull{}, fmt.Errorf("reading the pull request: %w", err)
	}
	return r.pullOf(p), nil
}

// OpenPulls returns the open pull requests whose head is the commit, oldest first.
// It reads them all, because GitHub's lists by commit leave out forks.
func (r *Repo) OpenPulls(ctx context.Context, head string) ([]Pull, error) {
	all, err := list(ctx, r.client, func(page gh.ListOptions) ([]*gh.PullRequest, *gh.Response, error) {
		options := &gh.PullRequestListOptions{State: "open", Sort: "created", Direction: "asc", ListOptions: page}
		return r.rest.PullRequests.List(ctx, r.Owner, r.Name, options)
	})
	if err != nil {
		return nil, fmt.Errorf("listing open pull requests: %w", err)
	}
	var pulls []Pull
	for _, p := range all {
		if p.GetHead().GetSHA() == head {
			pulls = append(pulls, r.pullOf(p))
		}
	}
	return pulls, nil
}

// Patches returns the diff of each file of a pull request, by path. It is empty for a binary or very large change.
// The request names no commit, so the caller confirms the head afterwards.
func (r *Repo) Patches(ctx context.Context, number int) (map[string]string, error) {
	files, err := list(ctx, r.client, func(page gh.ListOptions) ([]*gh.CommitFile, *gh.Response, error) {
		return r.rest.PullRequests.ListFiles(ctx, r.Owner, r.Name, number, &page)
	})
	if err != nil {
		return nil, fmt.Errorf("reading the diff: %w", err)
	}
	patches := map[string]string{}
	for _, f := range files {
		patches[f.GetFilename()] = f.GetPatch()
	}
	return patches, nil
}
