package checks

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/ekscheck/ekscheck/internal/gittree"
)

// A scenario's sections are its trees, optionally "settings" and "path", and "want", the outline of its report.
func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no scenarios")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			sections := map[string]string{}
			for _, file := range archive.Files {
				sections[file.Name] = string(file.Data)
			}
			opts := Options{Path: strings.TrimSpace(sections["path"])}
			if opts.Settings, err = ParseSettings([]byte(sections["settings"])); err != nil {
				t.Fatal(err)
			}
			base, head := trees(archive)
			expect(t, sections["want"], check(t, base, head, opts))
		})
	}
}

func files(pathsAndTexts ...string) fstest.MapFS {
	tree := fstest.MapFS{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		tree[pathsAndTexts[i]] = &fstest.MapFile{Data: []byte(pathsAndTexts[i+1])}
	}
	return tree
}

func pool(name, body string) string {
	return fmt.Sprintf("resource \"pool\" %q {\n%s\n}\n", name, body)
}

func TestFingerprintSurvivesAMoveAndARename(t *testing.T) {
	const backend = "terraform {\n  backend \"s3\" {\n    bucket = \"b\"\n    key = \"k\"\n  }\n}\n"
	base := files("old/main.tf", backend+pool("a", "size = 0"))
	head := files("new/main.tf", "\n"+backend+pool("b", "size = 0")+"moved {\n  from = pool.a\n  to = pool.b\n}\n")
	before, after := check(t, nil, base, Options{}), check(t, base, head, Options{})
	expect(t, "existing new/main.tf:9 error too-small new pool.b []\nroots: 1\n", after)
	const stored = "48da8dadebbae866" // Review comments hold it, so it must not change between releases.
	if before.Findings[0].Fingerprint != stored || after.Existing[0].Fingerprint != stored {
		t.Errorf("got %s, then %s", before.Findings[0].Fingerprint, after.Existing[0].Fingerprint)
	}
}

func TestSeverityBySettings(t *testing.T) {
	head := files("main.tf", pool("a", "size = 0"))
	for want, rules := range map[Severity]map[string]Severity{
		Notice:  {"too-small": Notice, "too-small*": Off, "*": Off},
		Warning: {"too-*": Warning, "*": Off},
		Error:   {"other": Off},
	} {
		if got := check(t, nil, head, Options{Settings: Settings{Rules: rules}}).Findings[0].Severity; got != want {
			t.Errorf("%v: got %s, want %s", rules, got, want)
		}
	}
}

func TestARuleThatIsNotReportedStillRefusesAFix(t *testing.T) {
	head := files("main.tf", pool("a", "size = 0\nmax = 0")+pool("b", "size = 2\nmax = 1"))
	const want = "new main.tf:2 error too-small . pool.a []\n  no fix: the fix would cause too-big: big\nroots: 1\n"
	expect(t, want, check(t, nil, head, Options{Rules: []string{"too-s*"}}))
	expect(t, want, check(t, nil, head, Options{Settings: Settings{Rules: map[string]Severity{"too-big": Off}}}))
}

func TestOnlyTheFirstFixesAreVerified(t *testing.T) {
	var code strings.Builder
	for i := range maxFixes + 1 {
		code.WriteString(pool(fmt.Sprint("p", i), "size = 0"))
	}
	findings := check(t, nil, files("main.tf", code.String()), Options{}).Findings
	if findings[maxFixes-1].Fix == nil || findings[maxFixes].Fix != nil || !strings.Contains(findings[maxFixes].FixRefused, "first 100") {
		t.Errorf("got %+v", findings[maxFixes-1:])
	}
	if last := check(t, nil, files("main.tf", code.String()), Options{AllFixes: true}).Findings[maxFixes]; last.Fix == nil {
		t.Errorf("with AllFixes, got %+v", last)
	}
}

func TestAnEncryptedFileOfTheBaseBlocksNothing(t *testing.T) {
	const secret = "\x00GITCRYPT\x00data"
	base := files("main.tf", pool("a", ""), "terraform.tfvars", secret)
	report := check(t, base, files("main.tf", pool("b", ""), "terraform.tfvars", secret+"edited"), Options{})
	if len(report.NotChecked) != 1 || report.Verdict(Settings{}) != Success {
		t.Errorf("got %+v", report)
	}
}

func TestAFileOverTheLimitBlocksOnlyAChangeThatReachesIt(t *testing.T) {
	huge := strings.Repeat("# padding\n", 110_000)
	base := files("a/main.tf", "", "a/huge.tf", huge, "b/main.tf", "")
	for changed, want := range map[string]Verdict{"a/main.tf": Failure, "b/main.tf": Success} {
		head := files("a/main.tf", "", "a/huge.tf", huge, "b/main.tf", "", changed, "locals {}\n")
		if report := check(t, base, head, Options{}); report.Verdict(Settings{}) != want {
			t.Errorf("changing %s: %s", changed, outline(report))
		}
	}
}

// outage is a tree that lists its files but cannot read them.
type outage struct{ fstest.MapFS }

var errOutage = errors.New("outage")

func (outage) Open(string) (fs.File, error) { return nil, errOutage }

func TestAReadErrorFailsTheRun(t *testing.T) {
	tree := files("main.tf", pool("a", "size = 0"))
	for _, pair := range [][2]fs.FS{{nil, outage{tree}}, {outage{tree}, tree}} {
		if _, err := Run(t.Context(), pair[0], pair[1], Options{}); !errors.Is(err, errOutage) {
			t.Errorf("got %v", err)
		}
	}
}

func TestACancelledRunGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, nil, files("main.tf", ""), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Ten times the roots should cost about ten times the time. Every root has a fault and a fix.
func BenchmarkRoots(b *testing.B) {
	for _, count := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var entries []gittree.Entry
			for i := range count {
				entries = append(entries, gittree.Entry{Path: fmt.Sprintf("root%d/main.tf", i), ID: "same"})
			}
			head := gittree.New(entries, func(gittree.Entry) ([]byte, error) { return []byte(pool("a", "size = 0")), nil })
			for b.Loop() {
				check(b, nil, head, Options{})
			}
		})
	}
}
