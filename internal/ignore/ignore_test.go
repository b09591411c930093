package ignore

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `# ekscheck:ignore a the role is made elsewhere
# More about it.
// ekscheck:ignore b, c: -- 理由
resource "x" "y" {
  one = 1 # ekscheck:ignore d on the line
  /* ekscheck:ignore e in a block comment */
  two = "# ekscheck:ignore f in a string"
  # ekscheck:ignore g --
  three = <<EOT
# ekscheck:ignore h in a heredoc
EOT
}
# ekscheck:ignore i adrift

# See ekscheck:ignore j for how.
locals {}
`

func TestParse(t *testing.T) {
	want := []Comment{
		{1, 4, []string{"a"}, "the role is made elsewhere"},
		{3, 4, []string{"b", "c"}, "理由"},
		{5, 5, []string{"d"}, "on the line"},
		{6, 7, []string{"e"}, "in a block comment"},
		{8, 9, []string{"g"}, ""},
		{13, 0, []string{"i"}, "adrift"},
	}
	for _, src := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		if diff := cmp.Diff(want, Parse([]byte(src))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestParseLines(t *testing.T) {
	got := ParseLines([]byte("name: it's # ekscheck:ignore a why\n  # ekscheck:ignore b why\nkey: 1\n"))
	if diff := cmp.Diff([]Comment{{1, 1, []string{"a"}, "why"}, {2, 3, []string{"b"}, "why"}}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("/* ekscheck:ignore , \n*/ a"))
	f.Fuzz(func(t *testing.T, src []byte) {
		lines := bytes.Count(src, []byte("\n")) + 1
		for _, c := range append(Parse(src), ParseLines(src)...) {
			if c.Line < 1 || c.Line > lines || c.Target != 0 && c.Target < c.Line || len(c.Rules) == 0 || strings.Contains(c.Reason, "\n") {
				t.Errorf("got %+v from %d lines", c, lines)
			}
		}
	})
}
