package github

import (
	"context"
	"fmt"
	"maps"
	"slices"
)

// Commit is a change to whole files of a branch.
type Commit struct {
	Branch string
	// Parent is the commit that the branch must still be at.
	Parent        string
	Subject, Body string
	Files         map[string][]byte
}

const commitMutation = `mutation Commit($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}`

type commitInput struct {
	Branch struct {
		Repository string `json:"repositoryNameWithOwner"`
		Name       string `json:"branchName"`
	} `json:"branch"`
	ExpectedHead string `json:"expectedHeadOid"`
	Message      struct {
		Headline string `json:"headline"`
		Body     string `json:"body"`
	} `json:"message"`
	FileChanges struct {
		Additions []fileAddition `json:"additions"`
	} `json:"fileChanges"`
}

type fileAddition struct {
	Path     string `json:"path"`
	Contents []byte `json:"contents"`
}

// Commit makes a commit. GitHub refuses it once the branch has moved, so a repeat cannot land twice.
func (r *Repo) Commit(ctx context.Context, c Commit) error {
	var input commitInput
	input.Branch.Repository, input.Branch.Name = r.String(), c.Branch
	input.ExpectedHead = c.Parent
	input.Message.Headline, input.Message.Body = c.Subject, c.Body
	for _, path := range slices.Sorted(maps.Keys(c.Files)) {
		input.FileChanges.Additions = append(input.FileChanges.Additions, fileAddition{path, append([]byte{}, c.Files[path]...)})
	}
	if _, err := graphQL[struct{}](ctx, r.client, commitMutation, map[string]commitInput{"input": input}); err != nil {
		return fmt.Errorf("committing: %w", err)
	}
	return nil
}
