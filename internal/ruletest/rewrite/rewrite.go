// Package rewrite rearranges the root at the top of a test case without changing what it means.
package rewrite

import (
	"maps"
	"math/rand/v2"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/ruletest"
)

// Rewrite returns files that mean the same, or false if it does not apply to them.
type Rewrite func(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool)

// file is one parsed file of the root.
type file struct {
	name, text string
	body       *hclsyntax.Body
}

func (f file) source(r hcl.Range) string { return f.text[r.Start.Byte:r.End.Byte] }

// with returns the file's text after edits.
func (f file) with(edits []edit.Edit) string {
	text, err := edit.Apply([]byte(f.text), edits)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func replace(r hcl.Range, text string) edit.Edit {
	return edit.Edit{Start: r.Start.Byte, End: r.End.Byte, Text: text}
}

// parseRoot returns the .tf files at the top. It reports false when there are none, when one does not parse, and when
// the top is more than such files and their var files.
func parseRoot(files ruletest.Files) ([]file, bool) {
	var root []file
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) == "terragrunt.hcl" || path.Ext(name) == ".tofu" || slices.Contains([]string{"override.tf", "main.tf.json"}, name) {
			return nil, false
		}
		if path.Dir(name) != "." || path.Ext(name) != ".tf" {
			continue
		}
		parsed, diagnostics := hclsyntax.ParseConfig([]byte(files[name]), name, hcl.InitialPos)
		if diagnostics.HasErrors() {
			return nil, false
		}
		root = append(root, file{name, files[name], parsed.Body.(*hclsyntax.Body)})
	}
	return root, len(root) > 0
}
