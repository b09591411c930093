package eval_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/value"
)

// bomb is a configuration whose local.result would take too much time or memory.
type bomb struct{ name, archive string }

func result(expr string) string { return "locals {\nresult = " + expr + "\n}\n" }

// chain defines locals l1 to ln, each by applying step to the one before, which it calls @.
func chain(first, step string, n int) string {
	var code strings.Builder
	fmt.Fprintf(&code, "variable \"any\" {}\nlocals {\nl0 = %s\n", first)
	for i := range n {
		fmt.Fprintf(&code, "l%d = %s\n", i+1, strings.ReplaceAll(step, "@", fmt.Sprint("local.l", i)))
	}
	return code.String() + "}\n"
}

func aliasBomb() string {
	document := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		document += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return document
}

func bombs() []bomb {
	const thrice = "[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : %s]]]"
	return []bomb{
		{"long sum", result("1" + strings.Repeat("+1", 9000))},
		{"longer sum", result("1" + strings.Repeat("+1", 500_000))},
		{"long chain", chain("1", "@", 20_000) + result("local.l20000")},
		{"nested loops", result(fmt.Sprintf(thrice, "c"))},
		{"nested loops of objects", result(fmt.Sprintf(thrice, `{a = "x${c}"}`))},
		{"nested loops of calls", result(fmt.Sprintf(thrice, `range(1000)`))},
		{"nested loops of patterns", result(fmt.Sprintf(thrice, `regexall("[a-z]{900}", "a")`))},
		{"nested loops of padding", result(fmt.Sprintf(thrice, `format("%9000s", c)`))},
		{"nested loops of fractions", result(fmt.Sprintf(thrice, `"x${c / 7 * 1e-100}"`))},
		{"nested loops of documents", result(fmt.Sprintf(thrice, `yamldecode("---\n${yamlencode({a = [c]})}")`))},
		{"setproduct", result("setproduct(range(1000), range(1000), range(1000))")},
		{"indent", result(`indent(2000000000, "a\nb")`)},
		{"format", result(`format("%200000000s", "a")`)},
		{"exponent", result(`"x${1e5000000}"`)},
		{"exponent in text", result(`"x${tonumber("1e5000000")}"`)},
		{"exponent in JSON", result(`"x${jsondecode("1e5000000")}${1e5000000}"`)},
		{"doubling list", chain("1", "[@, @]", 40) + result("jsonencode(local.l40)")},
		{"doubling text", chain(`"ab"`, `"${@}${@}"`, 40) + result("upper(local.l40)")},
		{"doubling holes", chain(`var.any`, `"${@}a${@}"`, 40) + result("upper(local.l40)")},
		{"doubling concat", chain("[1]", "concat(@, @)", 40) + result("length(local.l40)")},
		{"squaring replace", chain(`"aaaa"`, `replace(@, "a", @)`, 8) + result("local.l8")},
		{"squaring pattern", chain(`"aaaa"`, `replace(@, "/a/", @)`, 8) + result("local.l8")},
		{"slow pattern", megabyte("a") + result(`regexall("(a*){100}b", local.big)`)},
		{"split", megabyte("a") + result(`split("", local.big)`)},
		{"repeated decoding", megabyte("1,") + result(`[for i in range(1000) : length(yamldecode("[${substr(local.big, 0, 150000)}${i}]"))]`)},
		{"repeated reading", result(fmt.Sprintf(thrice, `file("a")`)) + "-- a --\n" + strings.Repeat("a", 900_000)},
		{"repeated hashing", result(fmt.Sprintf(thrice, `filesha512("a")`)) + "-- a --\n" + strings.Repeat("a", 900_000)},
		{"repeated counting", megabyte("a") + result(fmt.Sprintf(thrice, `length(local.big)`))},
		{"repeated comparing", chain(`"${var.any}a"`, `"${@}${@}"`, 13) + result(fmt.Sprintf(thrice, `local.l13 == "a${c}"`))},
		{"YAML aliases", result(`yamldecode(file("a"))`) + "-- a --\n" + aliasBomb()},
		{"wide YAML", megabyte("a,") + result(`yamldecode("[${local.big}]")`)},
		{"wide JSON", megabyte("1,") + result(`jsondecode("[${local.big}1]")`)},
		{"deep JSON", result(`jsondecode(file("a"))`) + "-- a --\n" + strings.Repeat("[", 8000) + strings.Repeat("]", 8000)},
		{"deep YAML", result(`yamldecode(file("a"))`) + "-- a --\n" + strings.Repeat("- ", 8000)},
		{"template cycle", result(`templatefile("a", {})`) + "-- a --\n" + `${templatefile("a", {})}${templatefile("a", {})}`},
		{"module cycle", `module "m" { source = "./" }` + "\n" + result("module.m.out") + `output "out" { value = local.result }`},
	}
}

// megabyte defines local.big as about a megabyte of piece, repeated.
func megabyte(piece string) string {
	return fmt.Sprintf("locals {\nbig = join(\"\", [for i in range(1000) : %q])\n}\n", strings.Repeat(piece, 1000/len(piece)))
}

func (b bomb) detonate(t testing.TB) (v value.Value, noted bool) {
	tree := evaltest.Tree(t, b.archive)
	config := eval.Load(t.Context(), tree, ".", eval.Inputs{})
	v = config.Root.Local("result")
	return v, len(config.Limits())+len(tree.Skipped()) > 0
}

func TestBoundsEndWithAnUnknownAndANote(t *testing.T) {
	for _, b := range bombs() {
		t.Run(b.name, func(t *testing.T) {
			if v, noted := b.detonate(t); v.Known() || !noted {
				t.Errorf("the result is %s, and a limit is noted: %t", v, noted)
			}
		})
	}
}

func BenchmarkBounds(b *testing.B) {
	for _, bomb := range append(bombs(), bomb{"distinct", manyStrings}) {
		b.Run(bomb.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				bomb.detonate(b)
			}
		})
	}
}

var manyStrings = result(`length(distinct(flatten([for a in range(10) : [for b in range(1000) : "s${a % 5}-${b}"]])))`)

func TestDistinctOfManyStrings(t *testing.T) {
	if v, _ := (bomb{archive: manyStrings}).detonate(t); v.String() != "5000" {
		t.Errorf("got %s", v)
	}
}

func TestFilesOutsideTheRepositoryAreUnknown(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "passwd")
	if err := os.WriteFile(outside, []byte("root"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/etc/passwd", outside, strings.Repeat("../", 20) + outside, "~/passwd"} {
		for _, call := range []string{`file(%q)`, `filemd5(%q)`, `fileexists(%q)`, `templatefile(%q, {})`, `fileset(dirname(%q), "*")`} {
			if expr := fmt.Sprintf(call, path); evaluate(t, expr).Kind() != value.Unknown {
				t.Errorf("%s is known", expr)
			}
		}
	}
}
