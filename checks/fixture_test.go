package checks

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// These rules are about a made-up resource, so that the tests of the runner do not move with the real ones.
var (
	// tooSmall wants a pool's size to be at least its min. Zero is an error and anything else a warning.
	tooSmall = &analysis.Rule{ID: "too-small", Severity: analysis.Warning, Masks: []string{"*-masked"}, Run: func(p *analysis.Pass) {
		for _, pool := range p.EKS.Config.Objects("pool") {
			sizeValue, leastValue := pool.Args.Get("size"), pool.Args.Get("min")
			size, sizeKnown := sizeValue.Int()
			least, leastKnown := leastValue.Or(value.NewInt(1)).Int()
			if !sizeKnown || !leastKnown || size >= least {
				continue
			}
			f := analysis.Finding{Subject: model.Block(pool), At: sizeValue, Message: "small", Fix: analysis.Safe("Raise", edit.SetInt(sizeValue, least))}
			if size == 0 {
				f.Severity = analysis.Error
			}
			if leastValue.Written() {
				f.Related = []analysis.Note{{At: leastValue, Text: "min"}}
			}
			p.Report(f)
		}
	}}
	tooBig    = above("too-big", "max")
	tooMasked = above("too-masked", "masked_max")
	panics    = &analysis.Rule{ID: "panics", Run: func(p *analysis.Pass) {
		if len(p.EKS.Config.Objects("bomb")) > 0 {
			panic("boom")
		}
	}}
	// needsPeer wants a peer for each pool that names one, and is careless about the name that it gives it.
	needsPeer = &analysis.Rule{ID: "needs-peer", Severity: analysis.Error, Run: func(p *analysis.Pass) {
		for _, pool := range p.EKS.Config.Objects("pool") {
			if name, ok := pool.Args.Get("peer").Text(); ok && !p.EKS.Config.Incomplete() {
				p.Report(analysis.Finding{Subject: model.Block(pool), Fix: analysis.Safe("Add a peer",
					edit.Remove(pool.Args.Get("peer")), edit.AddAfter(pool.Args, fmt.Sprintf("resource \"peer\" %q {}", name)))})
			}
		}
	}}
	testRules = []*analysis.Rule{needsPeer, panics, tooBig, tooMasked, tooSmall}
)

func above(id, limitName string) *analysis.Rule {
	return &analysis.Rule{ID: id, Severity: analysis.Error, Run: func(p *analysis.Pass) {
		for _, pool := range p.EKS.Config.Objects("pool") {
			size, _ := pool.Args.Get("size").Int()
			if limit, known := pool.Args.Get(limitName).Int(); known && size > limit {
				p.Report(analysis.Finding{Subject: model.Block(pool), At: pool.Args.Get("size"), Message: "big"})
			}
		}
	}}
}

// trees reads an archive whose files are in base/, head/ or both/. The base is nil if base/ is empty.
func trees(archive *txtar.Archive) (base, head fs.FS) {
	before, after := fstest.MapFS{}, fstest.MapFS{}
	for _, file := range archive.Files {
		side, name, ok := strings.Cut(file.Name, "/")
		if side == "base" {
			base = before
		}
		if ok && side != "head" {
			before[name] = &fstest.MapFile{Data: file.Data}
		}
		if ok && side != "base" {
			after[name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return base, after
}

func check(t testing.TB, base, head fs.FS, opts Options) *Report {
	t.Helper()
	report, err := runRules(t.Context(), testRules, base, head, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// outline writes all that the scenarios pin of a report.
func outline(r *Report) string {
	var out strings.Builder
	list := func(kind string, findings []Finding) {
		for _, f := range findings {
			fmt.Fprintf(&out, "%s %s:%d %s %s %s %s %v\n", kind, f.Path, f.StartLine, f.Severity, f.Rule, f.Root, f.Address, f.Environments)
			for _, n := range f.Related {
				fmt.Fprintf(&out, "  %s:%d %s\n", n.Path, n.StartLine, n.Message)
			}
			if f.Fix != nil {
				fmt.Fprintf(&out, "  fix: %d edits, uncovers %v\n", len(f.Fix.Edits), f.Fix.Uncovers)
			}
			if f.FixRefused != "" {
				fmt.Fprintf(&out, "  no fix: %s\n", f.FixRefused)
			}
			if f.Ignore != nil {
				fmt.Fprintf(&out, "  ignore: %+v\n", *f.Ignore)
			}
		}
	}
	list("new", r.Findings)
	list("existing", r.Existing)
	list("ignored", r.Ignored)
	for _, n := range r.NotChecked {
		fmt.Fprintf(&out, "not checked %+v\n", n)
	}
	fmt.Fprintf(&out, "roots: %d\n", r.Roots)
	return out.String()
}

func expect(t *testing.T, want string, r *Report) {
	t.Helper()
	if diff := cmp.Diff(want, outline(r)); diff != "" {
		t.Errorf("%s\ngot:\n%s", diff, outline(r))
	}
}
