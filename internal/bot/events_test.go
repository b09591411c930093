package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

type (
	files   = githubtest.Files
	options = githubtest.Options
)

const (
	fault = "a = \"error\"\n"
	clean = "a = \"ok\"\n"
)

func rig(t *testing.T, base files, o options) *bottest.Rig {
	t.Parallel()
	return bottest.New(t, base, o)
}

// faults returns n lines that each have a finding of the given kind.
func faults(n int, kind string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "f%d = %q\n", i, kind)
	}
	return text.String()
}

func TestAcceptedSuggestionTurnsTheCheckGreen(t *testing.T) {
	for name, o := range map[string]options{"github.com": {}, "enterprise": {Enterprise: true}} {
		t.Run(name, func(t *testing.T) {
			r := rig(t, files{"old.tf": "old = \"error\"\n"}, o)
			pull := r.Propose("topic", files{"envs/prod/main.tf": "# top\n" + fault})
			run := r.Expect(pull, "failure")
			r.Contains(run.Output.Summary, "**Failed.** 1 new error", "```diff", `+a = "ok"`, "Already on the base branch (1)")
			if a := run.Output.Annotations; len(a) != 1 || a[0].Path != "envs/prod/main.tf" || a[0].StartLine != 2 || a[0].Level != "failure" {
				t.Errorf("annotations: %+v", a)
			}
			r.Must(r.Accept(r.ExpectComments(pull, 1)[0].ID))
			r.Expect(pull, "success")
			if text, _ := r.File(r.Pull(pull).Head, "envs/prod/main.tf"); text != "# top\n"+clean {
				t.Errorf("after the suggestion: %q", text)
			}
		})
	}
}

func TestConclusions(t *testing.T) {
	for content, want := range map[string]struct {
		conclusion string
		comments   int
	}{
		clean:                       {"success", 0},
		"a = \"notice:nofix\"\n":    {"success", 0},
		"a = \"notice\"\n":          {"success", 1},
		"a = \"warning:nofix\"\n":   {"neutral", 1},
		"a = \"error:ignored\"\n":   {"neutral", 0},
		"a = \"error:nofix\"\r\n\r": {"failure", 1},
	} {
		t.Run(content, func(t *testing.T) {
			r := rig(t, nil, options{})
			pull := r.Propose("topic", files{"main.tf": content})
			r.Expect(pull, want.conclusion)
			r.ExpectComments(pull, want.comments)
			if got := r.Pull(pull).Reviews; got != want.comments {
				t.Errorf("%d reviews", got)
			}
		})
	}
}

func TestTheBaseIsTheMergeBase(t *testing.T) {
	r := rig(t, files{"main.tf": fault}, options{})
	r.Commit("topic", files{"README.md": "hello"})
	r.Commit("main", files{"main.tf": clean})
	r.Expect(r.Open(githubtest.Pull{Branch: "topic"}), "success")
}

func TestChangedBaseIsCheckedAndOtherEditsAreNot(t *testing.T) {
	r := rig(t, nil, options{})
	r.Must(r.ForcePush("topic", r.Commit("staging", files{"main.tf": fault})))
	r.Commit("topic", files{"README.md": "hello"})
	pull := r.Open(githubtest.Pull{Branch: "topic", Base: "staging"})
	r.Expect(pull, "success")

	requests := len(r.Requests())
	r.Edit(pull, func(*githubtest.Pull) {})
	if r.Settle(); len(r.Requests()) != requests {
		t.Error("a new title caused work")
	}
	r.Edit(pull, func(p *githubtest.Pull) { p.Base = "main" })
	r.Expect(pull, "failure")
}

func TestRerunsOfAForkMakeNewRunsAndNoNewComments(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose(githubtest.ForkPrefix+"main", files{"main.tf": fault})
	first := r.Expect(pull, "failure")
	r.Rerun(first)
	second := r.Expect(pull, "failure")
	r.RerunAll(first.HeadSHA)
	third := r.Expect(pull, "failure")
	if len(r.Runs("")) != 3 || second.ID == first.ID || len(third.Output.Annotations) != 1 {
		t.Errorf("runs: %+v", r.Runs(""))
	}
	if c := r.ExpectComments(pull, 1)[0]; c.Edits != 0 {
		t.Errorf("an unchanged comment was edited %d times", c.Edits)
	}
}

func TestDraftIsCommentedOnOnceReady(t *testing.T) {
	r := rig(t, nil, options{})
	r.Commit("topic", files{"main.tf": fault})
	pull := r.Open(githubtest.Pull{Branch: "topic", Draft: true})
	r.Expect(pull, "failure")
	r.ExpectComments(pull, 0)
	r.Edit(pull, func(p *githubtest.Pull) { p.Draft = false })
	r.Expect(pull, "failure")
	r.ExpectComments(pull, 1)
}

func TestMergeGroup(t *testing.T) {
	r := rig(t, files{"old.tf": "old = \"error\"\n"}, options{})
	for content, want := range map[string]string{fault: "failure", clean: "success"} {
		head, err := r.QueueMerge(files{"main.tf": content})
		r.Must(err)
		r.Settle()
		r.Rerun(r.Runs(head)[0])
		r.RerunAll(head)
		r.Settle()
		runs := r.Runs(head)
		if len(runs) != 3 {
			t.Fatalf("%d runs, want one and two re-runs", len(runs))
		}
		for _, run := range runs {
			if run.Name != "ekscheck" || run.Conclusion != want {
				t.Errorf("want %s: %+v", want, run)
			}
		}
	}
}

func TestSettings(t *testing.T) {
	const never = "fail_on: never\n"
	for name, c := range map[string]struct {
		repository, organization string
		conclusion, says         string
	}{
		"repository":              {repository: never, conclusion: "neutral"},
		"organization":            {organization: never, conclusion: "neutral"},
		"the repository's wins":   {repository: "fail_on: error\n", organization: never, conclusion: "failure"},
		"invalid":                 {repository: "fail_no: never\n", organization: never, conclusion: "failure", says: "on the base branch is invalid"},
		"invalid in organization": {organization: "[", conclusion: "failure", says: "repository is invalid"},
		"too large":               {repository: never + strings.Repeat("#", 1<<20), conclusion: "failure", says: "at most 1 MB"},
	} {
		t.Run(name, func(t *testing.T) {
			o := options{OrganizationFiles: files{}}
			if c.organization != "" {
				o.OrganizationFiles[checks.SettingsPath] = c.organization
			}
			r := rig(t, nil, o)
			r.Commit("topic", files{"main.tf": fault})
			if c.repository != "" { // After the branch point: the tip counts, not the merge base.
				r.Commit("main", files{checks.SettingsPath: c.repository})
			}
			r.Contains(r.Expect(r.Open(githubtest.Pull{Branch: "topic"}), c.conclusion).Output.Summary, c.says)
		})
	}
}

func TestSettingsForDraftsAndSuggestions(t *testing.T) {
	r := rig(t, files{checks.SettingsPath: "drafts: true\nsuggestions: false\n"}, options{})
	r.Commit("topic", files{"main.tf": fault})
	pull := r.Open(githubtest.Pull{Branch: "topic", Draft: true})
	r.Expect(pull, "failure")
	if _, suggests := r.ExpectComments(pull, 1)[0].Suggestion(); suggests {
		t.Error("a suggestion was posted")
	}
}

func TestSharedHeadGetsTheWorstConclusion(t *testing.T) {
	r := rig(t, nil, options{})
	r.Must(r.ForcePush("topic", r.Commit("decoy", files{"main.tf": fault})))
	head := r.Commit("topic", files{"README.md": "hello"})
	r.Must(r.ForcePush("twin", head))
	harmful := r.Open(githubtest.Pull{Branch: "topic"})
	r.Take() // Even when its own webhook is lost.
	harmless := r.Open(githubtest.Pull{Branch: "twin", Base: "decoy"})
	r.Contains(r.Expect(harmless, "failure").Output.Title, "#1")
	r.ExpectComments(harmless, 0)

	// Stepping away while the harmless one turns green, and back, does not keep the green.
	r.Commit("topic", files{"README.md": "away"})
	r.Rerun(r.Runs(head)[0])
	r.Expect(harmless, "success")
	r.Must(r.ForcePush("topic", head))
	r.Expect(harmful, "failure")

	// Nor does closing and reopening.
	r.Edit(harmful, func(p *githubtest.Pull) { p.Closed = true })
	r.RerunAll(head)
	r.Expect(harmless, "success")
	r.Edit(harmful, func(p *githubtest.Pull) { p.Closed = false })
	r.Expect(harmful, "failure")
}

func TestManyFindings(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": strings.ReplaceAll(faults(420, "error"), "\n", " # "+strings.Repeat("é@ ", 40)+"\n")})
	deliveries := r.Take()
	r.Deliver(deliveries...)
	r.Deliver(deliveries...)
	run := r.Expect(pull, "failure")
	r.Contains(run.Output.Summary, "420 new errors", "more did not fit")
	if r.ExpectComments(pull, 25); len(run.Output.Annotations) != 420 || r.Pull(pull).Reviews != 1 {
		t.Errorf("%d annotations and %d reviews", len(run.Output.Annotations), r.Pull(pull).Reviews)
	}
}
