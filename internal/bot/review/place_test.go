package review

import (
	"flag"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/edit"
)

func pull(base, head string) (fstest.MapFS, Diff) {
	_, patch, _ := strings.Cut(udiff.Unified("a", "b", base, head), "+++ b\n")
	return fstest.MapFS{"f": {Data: []byte(head)}}, ParseDiff(map[string]string{"f": patch})
}

// fixing returns a finding whose fix makes replacements, given in pairs.
func fixing(head string, pairs ...string) checks.Finding {
	f := checks.Finding{Severity: checks.Error, Path: "f", StartLine: 1, EndLine: 1, Fix: &checks.Fix{}}
	for pair := range slices.Chunk(pairs, 2) {
		start := strings.Index(head, pair[0])
		f.Fix.Edits = append(f.Fix.Edits, checks.Edit{Path: "f", StartByte: start, EndByte: start + len(pair[0]), Text: pair[1]})
	}
	return f
}

func (p Placement) String() string {
	if !p.Suggested {
		return fmt.Sprintf("comment on %d-%d", p.Anchor.First, p.Anchor.Last)
	}
	return fmt.Sprintf("%d-%d %q", p.Anchor.First, p.Anchor.Last, p.lines)
}

func TestPlace(t *testing.T) {
	const long = "1\n2\n3\n4\n5\n6\n7\n8\n9\n"
	for name, c := range map[string]struct {
		base, head string
		fix        []string
		want       string
	}{
		"one line":              {"", "a\nb\nc\n", []string{"b", "B"}, `2-2 ["B"]`},
		"deletion":              {"", "a\nb\nc\n", []string{"b\n", ""}, `2-2 []`},
		"argument and a block":  {"", "r {\n  a\n  b\n}\nz\n", []string{"a\n", "a\n  n\n", "z", "\ns {\n}\nz"}, `3-4 ["  n" "  b" "}" "" "s {" "}"]`},
		"block after a block":   {"", "r {\n}\n\nq {\n}\n", []string{"r {\n}", "r {\n}\n\ns {\n}"}, `2-2 ["}" "" "s {" "}"]`},
		"insertion at the top":  {"", "a\n", []string{"", "n\n"}, `1-1 ["n" "a"]`},
		"above the hunk":        {long, long + "x\n", []string{"7", "n\n7"}, `7-7 ["n" "7"]`},
		"CRLF, BOM, no newline": {"", "\ufeffa\r\nb", []string{"a", "A", "b", "B\r\nC"}, `1-2 ["A" "B" "C"]`},
		"only a line ending":    {"", "a\r\n", []string{"\r", ""}, "comment on 1-1"},
		"not UTF-8":             {"", "a # \xe9\n", []string{"a", "A"}, "comment on 1-1"},
		"across a deletion":     {"a\ngone\nb\n", "a\nb\n", []string{"a", "A", "b", "B"}, "comment on 1-1"},
		"after a deletion":      {"a\nold\nb\n", "a\nnew\nb\n", []string{"new", "N", "b", "B"}, `2-3 ["N" "B"]`},
		"across hunks":          {long, "x\n" + long + "y\n", []string{"x", "X", "y", "Y"}, "comment on 1-1"},
		"outside the diff":      {long, long + "x\n", []string{"1", "one"}, "comment on 10-10"},
	} {
		head, diff := pull(c.base, c.head)
		if got := Place([]checks.Finding{fixing(c.head, c.fix...)}, head, diff, true)[0].String(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWorseFindingGetsTheContestedLine(t *testing.T) {
	head, diff := pull("", "a b\n")
	lesser := fixing("a b\n", "a", "A")
	lesser.Severity = checks.Warning
	got := fmt.Sprint(Place([]checks.Finding{lesser, fixing("a b\n", "b", "B")}, head, diff, true))
	if got != `[1-1 ["a B"] comment on 1-1]` {
		t.Error(got)
	}
}

func TestClosingBraceStaysWithItsBlock(t *testing.T) {
	const text = "r {\n  a\n}\n"
	head, diff := pull("", text)
	addsBlock := fixing(text, "a", "A")
	addsBlock.Fix.Edits = append(addsBlock.Fix.Edits, checks.Edit{Path: "f", StartByte: len(text), EndByte: len(text), Text: "\ns {\n}\n"})
	got := fmt.Sprint(Place([]checks.Finding{addsBlock, fixing(text, "}", "  b\n}")}, head, diff, true))
	if got != `[2-3 ["  A" "}" "" "s {" "}"] comment on 3-3]` {
		t.Error(got)
	}
}

func TestCommentGoesToAChangedRelatedLine(t *testing.T) {
	head, diff := pull("a\nb\nc\n", "a\nb\nC\n")
	f := checks.Finding{Path: "untouched", StartLine: 1, Related: []checks.Note{{Path: "f", StartLine: 1, EndLine: 3}}}
	if got := Place([]checks.Finding{f}, head, diff, true)[0].String(); got != "comment on 3-3" {
		t.Error(got)
	}
}

func TestNoSuggestionThroughALink(t *testing.T) {
	_, diff := pull("", "target\n")
	head := fstest.MapFS{"f": {Data: []byte("target"), Mode: fs.ModeSymlink}, "target": {Data: []byte("a\n")}}
	if got := Place([]checks.Finding{fixing("a\n", "a", "A")}, head, diff, true)[0]; got.Suggested {
		t.Error(got)
	}
}

func TestSuggestionHasTheEffectOfItsFix(t *testing.T) {
	text := rapid.StringOfN(rapid.SampledFrom([]rune("ab}\n\n")), 0, 12, -1)
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		before := text.Draw(t, "head")
		cuts := rapid.SliceOfN(rapid.IntRange(0, len(before)), 4, 4).Draw(t, "cuts")
		slices.Sort(cuts)
		fix := &checks.Fix{}
		for cut := range slices.Chunk(cuts, 2) {
			fix.Edits = append(fix.Edits, checks.Edit{Path: "f", StartByte: cut[0], EndByte: cut[1], Text: text.Draw(t, "text")})
		}
		after, err := edit.Apply([]byte(before), autofix.Edits(fix))
		if err != nil {
			t.Fatal(err)
		}
		old := splitLines([]byte(before))
		for _, s := range suggestions(fstest.MapFS{"f": {Data: []byte(before)}}, fix) {
			if got := slices.Concat(old[:s.First-1], s.lines, old[s.Last:]); s.First > s.Last || !slices.Equal(got, splitLines(after)) {
				t.Fatalf("%+v gives %q, want %q", s, got, after)
			}
		}
	})
}
