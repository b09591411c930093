package checks

import (
	"flag"
	"io/fs"
	"os"
	"path"
	"runtime"
	"testing"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var folder = flag.String("folder", "", "the repository that BenchmarkFolder checks")

// BenchmarkFolder sets a whole check beside its floor, which is to parse every .tf file once. Run it with -cpu 1.
func BenchmarkFolder(b *testing.B) {
	if *folder == "" {
		b.Skip("needs -folder")
	}
	tree := os.DirFS(*folder)
	takeTurns(b, turn{"floor", func() error { return parseAll(tree) }}, turn{"check", func() error {
		_, err := Run(b.Context(), nil, tree, Options{Today: time.Now()})
		return err
	}})
}

type turn struct {
	name string
	work func() error
}

// takeTurns reports the seconds of each and their ratio. They alternate, so that a machine whose speed drifts slows
// both alike.
func takeTurns(b *testing.B, first, second turn) {
	runtime.MemProfileRate = 0 // Only test binaries sample their allocations.
	timed := func(t turn) float64 {
		runtime.GC() // Neither pays for the other's garbage.
		start := time.Now()
		if err := t.work(); err != nil {
			b.Fatal(err)
		}
		return time.Since(start).Seconds()
	}
	var firstSeconds, secondSeconds float64
	for b.Loop() {
		firstSeconds += timed(first)
		secondSeconds += timed(second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(firstSeconds/float64(b.N), first.name+"-s")
	b.ReportMetric(secondSeconds/float64(b.N), second.name+"-s")
	b.ReportMetric(secondSeconds/firstSeconds, second.name+"/"+first.name)
}

func parseAll(tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == ".git" || d.Name() == ".terraform"):
			return fs.SkipDir
		case !d.Type().IsRegular() || path.Ext(name) != ".tf":
			return nil
		}
		src, err := fs.ReadFile(tree, name)
		_, _ = hclsyntax.ParseConfig(src, name, hcl.InitialPos)
		return err
	})
}
