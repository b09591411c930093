package github

import (
	"context"
	"net/http"
	"slices"
	"strings"
)

type graphQLRequest[V any] struct {
	Query     string `json:"query"`
	Variables V      `json:"variables"`
}

type graphQLResponse[D any] struct {
	Data   D `json:"data"`
	Errors []struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	} `json:"errors"`
}

// repositoryVariables are the variables of a query about one repository.
type repositoryVariables struct {
	Owner string `json:"owner"`
	Name  string `json:"name"`
}

// permanentErrors are the types of GraphQL error that a retry does not cure.
var permanentErrors = []string{"FORBIDDEN", "NOT_FOUND", "STALE_DATA", "UNPROCESSABLE", "BRANCH_PROTECTION_RULE_VIOLATION"}

// graphQL runs an operation that is safe to repeat. GitHub reports its errors with status 200.
func graphQL[D, V any](ctx context.Context, c *client, query string, variables V) (D, error) {
	endpoint := "graphql"
	if strings.HasSuffix(c.rest.BaseURL.Path, "/api/v3/") {
		endpoint = "../graphql"
	}
	var answer graphQLResponse[D]
	err := c.retry(ctx, func(bool) error {
		req, err := c.rest.NewRequest(http.MethodPost, endpoint, graphQLRequest[V]{query, variables})
		if err != nil {
			return err
		}
		answer = graphQLResponse[D]{}
		resp, err := c.rest.Do(ctx, req, &answer)
		if err != nil || len(answer.Errors) == 0 {
			return err
		}
		first := answer.Errors[0]
		if strings.HasPrefix(first.Type, "RATE_LIMIT") {
			return rateLimited(0, rateLimitWait(resp.Header))
		}
		return &Error{Message: first.Message, Permanent: slices.Contains(permanentErrors, first.Type)}
	})
	return answer.Data, err
}
