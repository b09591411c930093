package bot_test

import (
	"strings"
	"testing"
)

func TestExampleGetsThreeSuggestionsThatWorkInAnyOrder(t *testing.T) {
	for name, c := range map[string]struct {
		batches [][]int
		ending  string
	}{
		"as a batch":       {[][]int{{1, 2, 3}}, "\n"},
		"singly":           {[][]int{{1}, {2}, {3}}, "\n"},
		"singly, reversed": {[][]int{{3}, {2}, {1}}, "\n"},
		"with CRLF":        {[][]int{{2}, {1, 3}}, "\r\n"},
	} {
		for _, layout := range []string{"three files", "one file"} {
			t.Run(name+" in "+layout, func(t *testing.T) {
				r, change := realRig(t, example(t, "base", "")), example(t, "pull-request", "")
				if layout == "one file" {
					change = files{"access.tf": change["access.tf"] + "\n" + change["storage.tf"] + "\n" + change["payments.tf"]}
				}
				for path, content := range change {
					change[path] = strings.ReplaceAll(content, "\n", c.ending)
				}
				pull := r.Propose("topic", change)
				r.Contains(r.Expect(pull, "failure").Output.Summary, "addon-missing-iam", "k8s-webhook-drift", "aws-auth-malformed")
				left := 3
				for _, batch := range c.batches {
					r.ExpectComments(pull, 3)
					r.Must(r.Accept(batch...))
					r.Settle()
					left -= len(batch)
					// A file that did not parse, or a new fault, would be one more.
					if run := r.Runs(r.Pull(pull).Head)[0]; len(run.Output.Annotations) != left {
						t.Fatalf("want %d findings after %v:\n%s", left, batch, run.Output.Summary)
					}
				}
				r.Expect(pull, "success")
			})
		}
	}
}

func TestFaultOnTheBaseFailsNothing(t *testing.T) {
	r := realRig(t, example(t, "base", ""))
	r.Commit("main", example(t, "pull-request", ""))
	pull := r.Propose("topic", files{"outputs.tf": "output \"name\" {\n  value = aws_eks_cluster.shop.name\n}\n"})
	r.Contains(r.Expect(pull, "success").Output.Summary, "Already on the base branch (3)")
	r.ExpectComments(pull, 0)
	r.Contains(r.Expect(r.Propose("docs", files{"README.md": "hello"}), "success").Output.Title, "No Terraform")
}
