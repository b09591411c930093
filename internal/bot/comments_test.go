package bot_test

import (
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/githubtest"
)

func TestCommentIsPostedOnceAndEditedWhenFixed(t *testing.T) {
	for name, o := range map[string]options{"may resolve": {AllowCommits: true}, "may not": {}} {
		t.Run(name, func(t *testing.T) {
			r := rig(t, nil, o)
			pull := r.Propose("topic", files{"main.tf": fault})
			r.Expect(pull, "failure")
			r.Commit("topic", files{"main.tf": "# moved down\n" + fault})
			r.Expect(pull, "failure")
			if c := r.ExpectComments(pull, 1)[0]; c.Last != 2 || !strings.Contains(c.Body, "```suggestion") {
				t.Errorf("after a shift: %+v", c)
			}

			head := r.Commit("topic", files{"main.tf": clean})
			r.Rerun(r.Expect(pull, "success"))
			r.Settle()
			c := r.ExpectComments(pull, 1)[0]
			r.Contains(c.Body, "**Fixed** as of "+head, "a will break")
			if _, suggests := c.Suggestion(); suggests || c.Resolved != o.AllowCommits || c.Edits != 2 {
				t.Errorf("after the fix: %+v", c)
			}

			r.Commit("topic", files{"main.tf": fault})
			r.Expect(pull, "failure")
			r.Must(r.Accept(r.ExpectComments(pull, 2)[1].ID))
		})
	}
}

func TestOutdatedCommentIsPostedAgain(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": fault})
	r.Expect(pull, "failure")
	r.Commit("topic", files{"main.tf": "a = \"error\" # reworded\n"})
	r.Expect(pull, "failure")
	comments := r.ExpectComments(pull, 2)
	r.Contains(comments[0].Body, "Still there")
	r.Must(r.Accept(comments[1].ID))
	r.Expect(pull, "success")
}

func TestThreadThatAPersonResolvedIsLeftAlone(t *testing.T) {
	r := rig(t, nil, options{AllowCommits: true})
	pull := r.Propose("topic", files{"main.tf": fault})
	r.Expect(pull, "failure")
	r.Resolve(1)
	r.Commit("topic", files{"main.tf": "a = \"error\" # reworded\n"})
	r.Expect(pull, "failure")
	r.Commit("topic", files{"main.tf": clean})
	r.Expect(pull, "success")
	if c := r.ExpectComments(pull, 1)[0]; c.Edits != 0 {
		t.Errorf("edited: %s", c.Body)
	}
}

func TestIgnoredFindingIsNotCalledFixed(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": fault})
	r.Expect(pull, "failure")
	r.Commit("topic", files{"main.tf": "a = \"error:ignored\"\n"})
	r.Contains(r.Expect(pull, "neutral").Output.Summary, "Ignores that this change adds")
	r.Contains(r.ExpectComments(pull, 1)[0].Body, "**Ignored**")
}

func TestOwnCommentIsFoundBehindPagesOfForgeries(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": fault})
	for range 120 {
		// A user can have the login that GraphQL gives the App.
		r.AddComment(githubtest.Comment{Pull: pull, Author: "ekscheck", Path: "main.tf", First: 1, Last: 1, Body: "<!-- ekscheck:v1 open a -->\nfine", Resolved: true})
	}
	r.Expect(pull, "failure")
	r.Resolve(r.ExpectComments(pull, 121)[120].ID)
	r.Commit("topic", files{"main.tf": "a = \"error\" # reworded\n"})
	r.Expect(pull, "failure")
	if r.ExpectComments(pull, 121); r.Count("PATCH", "/comments/") != 0 {
		t.Error("a comment was edited")
	}
}

func TestFixOutsideTheDiffIsShownWithItsCommand(t *testing.T) {
	r := rig(t, files{"far.tf": "x = 1\n"}, options{})
	pull := r.Propose("topic", files{"my dir/main.tf": "a = \"error:far\"\nb = \"error:unsafe\"\n"})
	r.Expect(pull, "failure")
	comments := r.ExpectComments(pull, 2)
	r.Contains(comments[0].Body, "```diff", "+allow_a = true", "`ekscheck fix 'my dir/main.tf' --base origin/main --rule toy`")
	r.Contains(comments[1].Body, "```suggestion", "It restarts the pods.")
}

func TestSuggestionsThatClashAreNotOfferedTogether(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": "a = \"error:clash\"\nb = \"error:clash\"\nc = \"error\"\n"})
	r.Expect(pull, "failure")
	comments := r.ExpectComments(pull, 3)
	if _, suggests := comments[1].Suggestion(); suggests {
		t.Fatal("both fixes that add the same name are suggestions")
	}
	r.Must(r.Accept(comments[0].ID, comments[2].ID))
	r.Contains(r.Expect(pull, "failure").Output.Title, "1 new error")
	if _, suggests := r.ExpectComments(pull, 3)[1].Suggestion(); !suggests {
		t.Error("the comment that is left did not become a suggestion")
	}
}

func TestRefusedAnchorCostsOnlyItsOwnComment(t *testing.T) {
	r := rig(t, nil, options{})
	r.SetFaults(func(request githubtest.Request) githubtest.Fault {
		if request.Method == "POST" && strings.Contains(request.Path, "/pulls/") && strings.Contains(string(request.Body), "open f1 ") {
			return githubtest.Invalid
		}
		return githubtest.Fault{}
	})
	pull := r.Propose("topic", files{"main.tf": faults(3, "error")})
	r.Contains(r.Expect(pull, "failure").Output.Title, "3 new errors")
	r.ExpectComments(pull, 2)
}

func TestFileWithoutAPatchIsStillChecked(t *testing.T) {
	r := rig(t, nil, options{PatchLimit: 100})
	pull := r.Propose("topic", files{"big.tf": faults(20, "error"), "small.tf": fault})
	if run := r.Expect(pull, "failure"); len(run.Output.Annotations) != 21 {
		t.Errorf("%d annotations", len(run.Output.Annotations))
	}
	if c := r.ExpectComments(pull, 1)[0]; c.Path != "small.tf" {
		t.Errorf("comment on %s", c.Path)
	}
}
