package changes

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

func TestHunks(t *testing.T) {
	open := func(files map[string]string) *terraform.Tree {
		fsys := fstest.MapFS{}
		for path, text := range files {
			fsys[path] = &fstest.MapFile{Data: []byte(text)}
		}
		tree, err := terraform.Open(t.Context(), fsys, terraform.NewCache())
		if err != nil {
			t.Fatal(err)
		}
		return tree
	}
	set := Between(
		open(map[string]string{"edited": "a\nb\nc\nd\ne\n", "realigned": "a = 1\n", "old": "moved\n", "same": "x"}),
		open(map[string]string{"edited": "a\nB\nB\nc\ne", "realigned": "a   = 1\r\n", "new": "moved\n", "same": "x", "added": "1\n2\n"}),
	)
	for path, want := range map[string][]Hunk{
		"edited": {{2, 3, false}, {5, 5, true}}, "added": {{1, 2, false}},
		"realigned": nil, "new": nil, "old": nil, "same": nil,
	} {
		if diff := cmp.Diff(want, set.Hunks(path)); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
	if line, ok := set.Written("edited", 3, 5); line != 3 || !ok {
		t.Errorf("written: %d, %t", line, ok)
	}
	if _, ok := set.Removed("edited", 5, 5); ok {
		t.Error("a gap above the range counts as within it")
	}
}
