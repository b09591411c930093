// Package evaltest loads configurations that are written in a test.
package evaltest

import (
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Tree returns the files of a txtar archive. The text before its first file is main.tf.
func Tree(t testing.TB, archive string) *terraform.Tree {
	t.Helper()
	parsed := txtar.Parse([]byte(archive))
	files := fstest.MapFS{"main.tf": {Data: parsed.Comment}}
	for _, file := range parsed.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	tree, err := terraform.Open(t.Context(), files, terraform.NewCache())
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// Load returns the root at the top of Tree(archive), with no inputs. It fails the test if a file does not parse.
func Load(t testing.TB, archive string) *eval.Config {
	t.Helper()
	config := eval.Load(t.Context(), Tree(t, archive), ".", eval.Inputs{})
	for _, module := range config.Modules() {
		for _, file := range module.Code.Files {
			if file.Error != nil {
				t.Fatalf("%s: %v", file.Path, file.Error)
			}
		}
	}
	return config
}
