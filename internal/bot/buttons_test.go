package bot_test

import (
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/githubtest"
)

var (
	farBase  = files{"far.tf": "x = 1\r\n"}
	farFault = files{"main.tf": "a = \"error:far\"\n"}
)

func TestButtonsCommitWhatSuggestionsCannotCarry(t *testing.T) {
	r := rig(t, farBase, options{AllowCommits: true, PatchLimit: 100})
	big := "b = \"error:unsafe\"\n" + strings.Repeat("# too long for a patch\n", 10)
	pull := r.Propose("topic", files{"main.tf": "a = \"error:far\"\nc = \"error\"\n", "big.tf": big})
	run := r.Expect(pull, "failure")
	if len(run.Actions) != 2 {
		t.Fatalf("buttons: %+v", run.Actions)
	}

	r.Press(run, run.Actions[0].Identifier, githubtest.Writer)
	run = r.Expect(pull, "failure")
	r.Contains(run.Output.Title, "2 new errors")
	if text, _ := r.File(run.HeadSHA, "far.tf"); text != "x = 1\r\nallow_a = true\n" || len(run.Actions) != 1 {
		t.Fatalf("far.tf is %q, with buttons %+v", text, run.Actions)
	}

	r.Press(run, run.Actions[0].Identifier, githubtest.Writer)
	run = r.Expect(pull, "failure")
	if r.Contains(run.Output.Summary, "1 new error", "c will break"); len(run.Actions) != 0 {
		t.Errorf("a button for a fix that is a suggestion: %+v", run.Actions)
	}
}

func TestButtonRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		branch, sender, says string
		allow, offered       bool
	}{
		"reader":         {"topic", "passer-by", "needs write access", true, true},
		"fork":           {githubtest.ForkPrefix + "main", githubtest.Writer, "in a fork", true, false},
		"contents: read": {"topic", githubtest.Writer, "may not write", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig(t, farBase, options{AllowCommits: c.allow})
			pull := r.Propose(c.branch, farFault)
			run := r.Expect(pull, "failure")
			if offered := len(run.Actions) > 0; offered != c.offered {
				t.Errorf("buttons: %+v", run.Actions)
			}
			r.Press(run, "commit-safe-fixes", c.sender)
			r.Press(run, "commit-all-fixes", c.sender)
			summary := r.Expect(pull, "failure").Output.Summary
			if r.Contains(summary, c.says, "1 new error"); strings.Count(summary, "Nothing was committed") != 1 {
				t.Errorf("summary:\n%s", summary)
			}
			for _, request := range r.Requests() {
				if strings.Contains(string(request.Body), "createCommitOnBranch") {
					t.Error("a commit was tried")
				}
			}
		})
	}
}

func TestButtonOfAnOldHeadDoesNothing(t *testing.T) {
	r := rig(t, farBase, options{AllowCommits: true})
	pull := r.Propose("topic", farFault)
	old := r.Expect(pull, "failure")
	head := r.Commit("topic", files{"README.md": "hello"})
	r.Press(old, old.Actions[0].Identifier, githubtest.Writer)
	if r.Expect(pull, "failure").HeadSHA != head {
		t.Error("a commit was made")
	}
}

func TestButtonCommitsOnceWhenItsAnswerIsLost(t *testing.T) {
	r := rig(t, farBase, options{AllowCommits: true})
	pull := r.Propose("topic", farFault)
	run := r.Expect(pull, "failure")
	r.FailFirst(1, "POST", "/graphql", githubtest.LostAnswer)
	r.Press(run, run.Actions[0].Identifier, githubtest.Writer)
	press := r.Take()
	r.Deliver(press...)
	r.Deliver(press...)
	r.Expect(pull, "success")
	if runs := r.Runs(""); len(runs) != 2 || strings.Contains(runs[0].Output.Summary, "Nothing was committed") {
		t.Errorf("runs: %+v", runs)
	}
}
