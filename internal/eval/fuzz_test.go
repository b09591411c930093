package eval_test

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// FuzzEval checks that no expression makes the evaluator panic, and that each gives the same value twice.
func FuzzEval(f *testing.F) {
	for seed := range 100 {
		f.Add(samples.Example(seed).code)
	}
	f.Add(`[cidrsubnets("10.0.0.0/8", 4), parseint("ff", 16), log(0, 0), range(0, 1, 0), sum([1 / 0]), csvdecode("a\n1")]`)
	f.Add(`[transpose({a = ["b"]}), matchkeys([1], [2], [2]), map("a", 1), templatestring("$${a}", {a = s}), max([1]...)]`)
	tree := evaltest.Tree(f, "")
	f.Fuzz(func(t *testing.T, code string) {
		expr, err := terraform.ParseExpression([]byte(code), "")
		if err != nil {
			return
		}
		first, second := evaluateWithHoles(t, tree, expr), evaluateWithHoles(t, tree, expr)
		if first.String() != second.String() {
			t.Errorf("%s is %s, and then %s", code, first, second)
		}
	})
}
