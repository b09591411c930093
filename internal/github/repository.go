package github

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	gh "github.com/google/go-github/v60/github"
)

// Tip returns the commit at the tip of a branch.
func (r *Repo) Tip(ctx context.Context, branch string) (string, error) {
	ref, err := call(ctx, r.client, func() (*gh.Reference, *gh.Response, error) {
		return r.rest.Git.GetRef(ctx, r.Owner, r.Name, "heads/"+branch)
	})
	if err != nil {
		return "", fmt.Errorf("reading the base branch: %w", err)
	}
	return ref.GetObject().GetSHA(), nil
}

// MergeBase returns the commit at which head left base.
func (r *Repo) MergeBase(ctx context.Context, base, head string) (string, error) {
	comparison, err := call(ctx, r.client, func() (*gh.CommitsComparison, *gh.Response, error) {
		return r.rest.Repositories.CompareCommits(ctx, r.Owner, r.Name, base, head, &gh.ListOptions{PerPage: 1})
	})
	if err != nil {
		return "", fmt.Errorf("finding the merge base: %w", err)
	}
	return comparison.GetMergeBaseCommit().GetSHA(), nil
}

// ErrNotAFile is returned for a path that is a folder, a submodule or over 1 MB.
var ErrNotAFile = errors.New("it is not a file of at most 1 MB")

// File reads one file of a commit. The error is fs.ErrNotExist when there is none.
func (r *Repo) File(ctx context.Context, commit, path string) ([]byte, error) {
	return r.contents(ctx, r.Name, commit, path)
}

// OrganizationFile reads a file of the owner's .github repository. The error is fs.ErrNotExist when there is none,
// or when the installation does not cover that repository.
func (r *Repo) OrganizationFile(ctx context.Context, path string) ([]byte, error) {
	return r.contents(ctx, ".github", "", path)
}

func (r *Repo) contents(ctx context.Context, repository, commit, path string) ([]byte, error) {
	file, err := call(ctx, r.client, func() (*gh.RepositoryContent, *gh.Response, error) {
		file, _, resp, err := r.rest.Repositories.GetContents(ctx, r.Owner, repository, path, &gh.RepositoryContentGetOptions{Ref: commit})
		return file, resp, err
	})
	switch {
	case isNotFound(err):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", path, err)
	case file.GetEncoding() != "base64":
		return nil, ErrNotAFile
	}
	text, err := file.GetContent()
	return []byte(text), err
}

// MayWrite reports whether a user may push to the repository.
func (r *Repo) MayWrite(ctx context.Context, login string) (bool, error) {
	level, err := call(ctx, r.client, func() (*gh.RepositoryPermissionLevel, *gh.Response, error) {
		return r.rest.Repositories.GetPermissionLevel(ctx, r.Owner, r.Name, login)
	})
	if err != nil && !isNotFound(err) {
		return false, fmt.Errorf("reading the sender's permission: %w", err)
	}
	return level.GetPermission() == "admin" || level.GetPermission() == "write", nil
}
