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

// BenchmarkFolder sets a whole check beside its floor, which is to parse every .tf file once. The two take turns, so
// that a machine whose speed drifts slows both alike. Run it with -cpu 1.
func BenchmarkFolder(b *testing.B) {
	if *folder == "" {
		b.Skip("needs -folder")
	}
	runtime.MemProfileRate = 0 // Only test binaries sample their allocations.
	tree := os.DirFS(*folder)
	timed := func(work func() error) time.Duration {
		runtime.GC() // Neither pays for the other's garbage.
		start := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	var floor, check time.Duration
	for b.Loop() {
		floor += timed(func() error { return parseAll(tree) })
		check += timed(func() error {
			_, err := Run(b.Context(), nil, tree, Options{Today: time.Now()})
			return err
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(floor.Seconds()/float64(b.N), "floor-s")
	b.ReportMetric(check.Seconds()/float64(b.N), "check-s")
	b.ReportMetric(float64(check)/float64(floor), "check/floor")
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
