package github

import (
	"context"
	"fmt"
)

const threadsQuery = `query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved isOutdated comments(first: 1) { nodes { id } } }
      }
    }
  }
}`

const resolveMutation = `mutation Resolve($thread: ID!) {
  resolveReviewThread(input: {threadId: $thread}) { thread { id } }
}`

type threadsVariables struct {
	repositoryVariables
	Number int    `json:"number"`
	After  string `json:"after,omitempty"`
}

type thread struct {
	ID                     string
	IsResolved, IsOutdated bool
	Comments               struct{ Nodes []struct{ ID string } }
}

type threadsData struct {
	Repository struct {
		PullRequest struct {
			ReviewThreads struct {
				PageInfo struct {
					HasNextPage bool
					EndCursor   string
				}
				Nodes []thread
			}
		}
	}
}

// threads returns the threads of a pull request by the node id of their first comment. REST does not show them.
func (r *Repo) threads(ctx context.Context, pull int) (map[string]thread, error) {
	threads := map[string]thread{}
	variables := threadsVariables{repositoryVariables: repositoryVariables{r.Owner, r.Name}, Number: pull}
	for {
		data, err := graphQL[threadsData](ctx, r.client, threadsQuery, variables)
		if err != nil {
			return nil, fmt.Errorf("listing review threads: %w", err)
		}
		page := data.Repository.PullRequest.ReviewThreads
		for _, t := range page.Nodes {
			for _, first := range t.Comments.Nodes {
				threads[first.ID] = t
			}
		}
		if !page.PageInfo.HasNextPage {
			return threads, nil
		}
		variables.After = page.PageInfo.EndCursor
	}
}

// Resolve marks a thread as resolved. It needs contents: write.
func (r *Repo) Resolve(ctx context.Context, thread string) error {
	if _, err := graphQL[struct{}](ctx, r.client, resolveMutation, map[string]string{"thread": thread}); err != nil {
		return fmt.Errorf("resolving a thread: %w", err)
	}
	return nil
}
