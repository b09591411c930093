package checks

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
)

func TestAFixThatDoesNotParseIsRefused(t *testing.T) {
	for _, text := range []string{"[", "1\n  size = 2", "<<E\n}", "1 /*"} {
		garbles := &analysis.Rule{ID: "garbles", Severity: analysis.Error, Run: func(p *analysis.Pass) {
			for _, pool := range p.EKS.Config.Objects("pool") {
				site := pool.Args.Get("size").Site()
				change := edit.Bytes(site.Home.Read("main.tf"), site.Range, text)
				p.Report(analysis.Finding{Subject: model.Block(pool), Fix: analysis.Safe("Garble", change)})
			}
		}}
		head := fstest.MapFS{"main.tf": {Data: []byte("resource \"pool\" \"a\" {\n  size = 0\n}\n\nlocals {\n}\n")}}
		report, err := runRules(t.Context(), []*analysis.Rule{garbles}, nil, head, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if f := report.Findings[0]; f.Fix != nil || !strings.Contains(f.FixRefused, "would leave main.tf invalid") {
			t.Errorf("with %q the fix is %v, refused because %q", text, f.Fix, f.FixRefused)
		}
	}
}
