package checks

import (
	"flag"
	"io/fs"
	"os"
	"path"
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
	b.Run("floor", func(b *testing.B) {
		for b.Loop() {
			if err := parseAll(tree); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			if _, err := Run(b.Context(), nil, tree, Options{Today: time.Now()}); err != nil {
				b.Fatal(err)
			}
		}
	})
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
