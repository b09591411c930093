package githubtest_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// The App's tests prove something only if the stand-in refuses what GitHub refuses.
// The diff shows lines 1 to 4, with a deletion before line 2, and lines 9 to 12.
func setUp(t *testing.T) (*bottest.Rig, *github.Repo, github.Pull) {
	r := bottest.New(t, githubtest.Files{"f": "1\ngone\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n", "same": "1\n"}, githubtest.Options{})
	number := r.Propose("topic", githubtest.Files{"f": "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n"})
	repo := r.Worker.App.Repo(githubtest.Installation, github.Repository{ID: githubtest.RepositoryID, Owner: githubtest.Owner, Name: githubtest.Name})
	pull, err := repo.Pull(t.Context(), number)
	r.Must(err)
	return r, repo, pull
}

func draft(path string, first, last int, text string) github.Draft {
	return github.Draft{Anchor: github.Anchor{Path: path, First: first, Last: last}, Body: "```suggestion\n" + text + "\n```"}
}

func TestOneBadAnchorRefusesTheReview(t *testing.T) {
	r, repo, pull := setUp(t)
	for _, bad := range []github.Draft{draft("f", 6, 6, ""), draft("f", 4, 9, ""), draft("same", 1, 1, ""), draft("f", 1, 1, strings.Repeat("x", 65536))} {
		if err := repo.PostReview(t.Context(), pull, "review", []github.Draft{draft("f", 12, 12, ""), bad}); !github.IsInvalid(err) {
			t.Errorf("%+v: %v", bad.Anchor, err)
		}
	}
	r.ExpectComments(pull.Number, 0)
}

func TestSuggestionsThatCannotBeCommitted(t *testing.T) {
	r, repo, pull := setUp(t)
	drafts := []github.Draft{draft("f", 1, 2, "x"), draft("f", 3, 3, "3"), draft("f", 11, 12, "x"), draft("f", 12, 12, "y")}
	r.Must(repo.PostReview(t.Context(), pull, "review", drafts))
	for cause, ids := range map[string][]int{"deleted lines": {1}, "changes nothing": {2}, "one suggestion per line": {3, 4}} {
		if err := r.Accept(ids...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	if r.Must(r.Accept(3)); r.Accept(4) == nil {
		t.Error("an outdated suggestion was accepted")
	}
}

func TestRunLimitsAndPermissions(t *testing.T) {
	r, repo, pull := setUp(t)
	run, err := repo.StartRun(t.Context(), pull.HeadSHA, "id")
	r.Must(err)
	for name, result := range map[string]github.Result{
		"summary in bytes": {Summary: strings.Repeat("é", 40_000)},
		"line 0":           {Summary: "s", Annotations: []github.Annotation{{Path: "f", Level: "failure", Message: "m"}}},
		"long label":       {Summary: "s", Buttons: []github.Button{{Label: strings.Repeat("x", 21)}}},
	} {
		result.Conclusion, result.Title = "success", "title"
		if err := repo.Conclude(t.Context(), run, result); !github.IsInvalid(err) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if repo.Commit(t.Context(), github.Commit{Branch: "topic", Parent: pull.HeadSHA}) == nil {
		t.Error("a commit was made with contents: read")
	}
	response, err := http.Get(r.APIURL + "/repos/acme/infra/pulls/1")
	r.Must(err)
	if r.Must(response.Body.Close()); response.StatusCode != http.StatusUnauthorized {
		t.Errorf("without a token: %s", response.Status)
	}
}
