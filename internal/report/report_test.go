package report

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/ekscheck/ekscheck/checks"
)

func sample() Run {
	return Run{
		Head:  fstest.MapFS{"env s/a,b.tfvars": {Data: []byte("\ufeffname = \"é\"\r\nsize = 2\r\n")}},
		Scope: Scope{Base: "main"}, Version: "1.0",
		Report: &checks.Report{
			Roots: 2, Clusters: 1,
			Findings: []checks.Finding{{
				Rule: "size", Severity: checks.Notice, Path: "env s/a,b.tfvars", StartLine: 2, EndLine: 2, StartColumn: 8,
				Message: "100% of \"x\x1b[2J\n::error::y\" fails", Symptom: "Minimum capacity", Environments: []string{"prod"},
				Fingerprint: "abc",
				Related:     []checks.Note{{Path: "main.tf", StartLine: 4, EndLine: 4, Message: "the minimum"}},
				Fix: &checks.Fix{Title: "Raise it", Effect: "adds a node", Edits: []checks.Edit{
					{Path: "env s/a,b.tfvars", StartByte: 23, EndByte: 24, Text: "3"},
				}},
			}},
			Existing:   []checks.Finding{{}},
			NotChecked: []checks.NotChecked{{Path: "big.tf", Reason: "larger than 1 MB", Blocking: true}},
		},
	}
}

func render(t *testing.T, format string, run Run) string {
	t.Helper()
	var out strings.Builder
	if err := Formats[format](&out, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	const want = `env s/a,b.tfvars:2:8: notice: 100% of "x\x1b[2J\n::error::y" fails [size]
  2 | size = 2
    |        ^
  main.tf:4: the minimum
  environments: prod
  symptom: Minimum capacity
  fix (unsafe): Raise it
  effect: adds a node
    --- a/env s/a,b.tfvars
    +++ b/env s/a,b.tfvars
    @@ -2 +2 @@
    -size = 2
    +size = 3

not checked: big.tf: larger than 1 MB
1 new notice in 2 roots, 1 cluster. 1 finding that the base has too. Part of the change was not checked.
` + "`ekscheck fix --base main --unsafe` applies 1 fix.\n"
	if diff := cmp.Diff(want, render(t, "text", sample())); diff != "" {
		t.Error(diff)
	}
}

func TestTextInColor(t *testing.T) {
	run := sample()
	run.Painter = true
	if got := render(t, "text", run); !strings.Contains(got, "\x1b[32m+size = 3\x1b[0m") || strings.Contains(got, "\x1b[2J") {
		t.Errorf("got %q", got)
	}
}

func TestTextWithholdsSensitiveLines(t *testing.T) {
	run := sample()
	run.Findings[0].Sensitive = true
	if got := render(t, "text", run); strings.Contains(got, "size =") {
		t.Error(got)
	}
}

func TestTextShowsThePartOfALongLineThatMatters(t *testing.T) {
	run := sample()
	run.Head = fstest.MapFS{"a.tf.json": {Data: []byte(strings.Repeat("a", 5000) + "HERE" + strings.Repeat("z", 5000))}}
	run.Findings = []checks.Finding{{Path: "a.tf.json", StartLine: 1, StartColumn: 5001}}
	lines := strings.Split(render(t, "text", run), "\n")
	source, mark := []rune(lines[1]), strings.Index(lines[2], "^")
	if len(source) > 200 || string(source[mark:mark+4]) != "HERE" {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestGitHub(t *testing.T) {
	const want = `::notice file=env s/a%2Cb.tfvars,line=2,endLine=2,title=size::100%25 of "x\x1b[2J\n::error::y" fails` +
		`%0Amain.tf:4: the minimum%0Aenvironments: prod%0Asymptom: Minimum capacity%0Afix (unsafe): Raise it%0Aeffect: adds a node
::error file=big.tf,title=not checked::larger than 1 MB
1 new notice in 2 roots, 1 cluster. 1 finding that the base has too. Part of the change was not checked.
`
	if diff := cmp.Diff(want, render(t, "github", sample())); diff != "" {
		t.Error(diff)
	}
}

func TestSARIF(t *testing.T) {
	log, err := sarif.FromString(render(t, "sarif", sample()))
	if err != nil {
		t.Fatal(err)
	}
	if err := log.Validate(); err != nil {
		t.Fatalf("not valid by the 2.1.0 schema: %v", err)
	}
	result := log.Runs[0].Results[0]
	replacement := result.Fixes[0].ArtifactChanges[0].Replacements[0]
	got := []string{
		result.Level, *result.Locations[0].PhysicalLocation.ArtifactLocation.URI, result.PartialFingerprints["ekscheck/v1"],
		*log.Runs[0].Tool.Driver.Rules[result.RuleIndex].ID, *replacement.InsertedContent.Text,
	}
	if diff := cmp.Diff([]string{"note", "env%20s/a,b.tfvars", "abc", "size", "3"}, got); diff != "" {
		t.Error(diff)
	}
	if region := replacement.DeletedRegion; region.ByteOffset != 23 || *region.ByteLength != 1 {
		t.Errorf("the fix deletes %d bytes at %d", *region.ByteLength, region.ByteOffset)
	}
}

// Code scanning closes old alerts only on an empty list of results, not on a missing one.
func TestSARIFOfACleanRun(t *testing.T) {
	if got := render(t, "sarif", Run{Report: &checks.Report{}}); !strings.Contains(got, `"results": []`) {
		t.Error(got)
	}
}

func TestHintDoesNotUndercountTheFixes(t *testing.T) {
	run := sample()
	run.Findings = append(run.Findings, checks.Finding{Path: "env s/a,b.tfvars", FixRefused: "past the limit"})
	if got := render(t, "text", run); !strings.HasSuffix(got, "applies at least 1 fix.\n") {
		t.Error(got)
	}
}

func TestCommandKeepsTheScope(t *testing.T) {
	const want = `ekscheck fix './-my dir' --base 'main~1' --rule 'irsa-*' --unsafe`
	if got := (Scope{"-my dir", "main~1", []string{"irsa-*"}}).Command("fix", "--unsafe"); got != want {
		t.Error(got)
	}
}

func TestFileDiffNamesFilesAsGitDoes(t *testing.T) {
	for name, want := range map[string]string{"a.tf": "a/a.tf", "a b.tf": "a/a b.tf\t", "\"é\u00a0\n": "\"a/\\\"é\u00a0\\n\""} {
		if got := FileDiff(name, nil, []byte("x")); !strings.HasPrefix(got, "--- "+want+"\n") {
			t.Errorf("%q: got %q", name, got)
		}
	}
}
