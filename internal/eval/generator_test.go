package eval_test

import (
	"math/rand/v2"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// In a form, S stands for a string, N a number, B a bool, L a list, E a set, M a map, and A for any of them.
// What follows a ¶ may use the loop variables k and v.
var (
	leaves = map[rune][]string{
		'S': {`""`, `"a"`, `"b"`, `"a:b"`, `"1"`, `" a\n"`, `"https://"`, `s`, `id`, `opt`, `u`, `issuer`},
		'N': {`0`, `1`, `2`, `-1`, `1.5`, `n`},
		'B': {`true`, `false`, `b`},
		'L': {`[]`, `["a"]`, `["b", "a"]`, `[s]`, `["a", id]`, `l`},
		'E': {`toset(["b", "a"])`, `toset([s, "a"])`},
		'M': {`{}`, `{a = "b"}`, `{a = s, b = "a"}`, `m`},
	}
	forms = map[rune][]string{
		'S': {
			`"${S}${S}"`, `"a${S}"`, `"${S}:b"`, `"${N}-${B}"`, `"%{if B}a${S}%{else}b%{endif}"`, `"%{for k, v in L}¶${S},%{endfor}"`,
			`(B ? S : S)`, `(B ? N : S)`, `(B ? S : null)`, `L[N]`, `M[S]`, `M.a`, `try(S, S)`, `try(L[N], M[S], "z")`, `try(A.a, "z")`,
			`upper(S)`, `substr(S, N, N)`, `join(S, L)`, `join("", E)`, `format("%s-%v", S, A)`, `format("%2d%%%[1]v", N)`, `chomp(S)`,
			`trimspace(S)`, `trimprefix(S, S)`, `trimsuffix(S, S)`, `replace(S, S, S)`, `replace(S, "https://", "")`,
			`replace(S, "/^https?:///", "")`, `replace(S, "/(a):/", "$1")`, `indent(2, S)`, `regex("a.", S)`, `coalesce(S, S)`,
			`element(L, N)`, `lookup(M, S, S)`, `one(L)`, `tostring(A)`, `jsonencode(A)`, `base64decode(base64encode(S))`,
			`jsondecode(jsonencode(S))`, `jsondecode("{\"a\": ${jsonencode(S)}}").a`, `yamldecode("a: 'x${trimspace(id)}'").a`,
		},
		'N': {`(N + N)`, `(N * N)`, `(N % 2)`, `(-N)`, `length(A)`, `length(L)`, `(B ? N : N)`, `max(N, N)`, `tonumber(S)`, `try(N, 9)`},
		'B': {
			`(S == S)`, `(S != S)`, `(A == A)`, `(L == L)`, `(A != null)`, `(N < N)`, `(N == N)`, `(B && B)`, `(B || B)`, `(!B)`, `(B ? B : B)`,
			`can(A)`, `can(S)`, `can(A[S])`, `contains(L, S)`, `contains(E, A)`, `startswith(S, S)`, `endswith(S, S)`, `strcontains(S, S)`,
			`alltrue([for k, v in L : ¶B])`, `anytrue([for k, v in M : ¶B])`,
		},
		'L': {
			`[S]`, `[S, S]`, `[S, N]`, `[for k, v in L : ¶S]`, `[for k, v in M : ¶S if B]`, `[for k, v in E : ¶S]`, `[for k, v in L : ¶v if B]`,
			`(B ? L : L)`, `S[*]`, `[M, M][*].a`, `concat(L, L)`, `flatten([L, [S, L]])`, `compact(L)`, `distinct(L)`, `sort(L)`,
			`reverse(L)`, `slice(L, N, N)`, `keys(M)`, `values(M)`, `tolist(E)`, `tolist(L)`, `split(":", S)`, `formatlist("%s.%s", L, S)`,
			`coalescelist(L, L)`, `try(L, [])`, `jsondecode(jsonencode(E))`, `flatten(setproduct(L, L))`, `flatten(chunklist(L, N))`,
		},
		'E': {`toset(L)`, `setunion(E, L)`, `setintersection(E, E)`, `setsubtract(E, E)`},
		'M': {
			`{a = S}`, `{(S) = S, b = S}`, `{a = S, (S) = S}`, `{for k, v in L : ¶S => S}`, `{for k, v in M : ¶k => S if B}`,
			`{for k, v in {for k, v in L : ¶S => S...} : k => join("", v)}`, `merge(M, M)`, `zipmap(L, L)`, `tomap(M)`, `(B ? M : M)`,
			`try(M, {})`, `yamldecode(yamlencode(M))`, `jsondecode(" ${jsonencode(M)}")`,
		},
	}
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) expression(kind rune, depth int, variables []string) string {
	if kind == 'A' || g.IntN(40) == 0 {
		kind = pick(g, 'S', 'N', 'B', 'L', 'E', 'M')
	}
	if depth == 0 || g.IntN(8) == 0 {
		if kind == 'S' && len(variables) > 0 && g.IntN(2) == 0 {
			return pick(g, variables...)
		}
		return "(" + pick(g, leaves[kind]...) + ")"
	}
	var code strings.Builder
	for _, r := range pick(g, forms[kind]...) {
		switch {
		case r == '¶':
			variables = []string{"k", "v", "v"}
		case r == 'A' || leaves[r] != nil:
			code.WriteString(g.expression(r, depth-1, variables))
		default:
			code.WriteRune(r)
		}
	}
	return code.String()
}

// filling draws real values for the holes from so few that they often collide with each other and with literals.
func (g generator) filling() map[string]cty.Value {
	word := func() cty.Value { return cty.StringVal(pick(g, "", "a", "b", "a:b", "1", ":", "a\n", "https://a")) }
	return map[string]cty.Value{
		"s":      word(),
		"id":     cty.StringVal(pick(g, "a", "b", "a:b", "1")),
		"opt":    pick(g, word(), cty.NullVal(cty.String)),
		"u":      pick(g, word(), word(), cty.NullVal(cty.DynamicPseudoType), cty.NumberIntVal(1), cty.TupleVal([]cty.Value{word()})),
		"n":      cty.NumberIntVal(pick[int64](g, 0, 1, 2)),
		"b":      cty.BoolVal(pick(g, true, false)),
		"l":      pick(g, cty.ListValEmpty(cty.String), cty.ListVal([]cty.Value{word()}), cty.ListVal([]cty.Value{word(), word()})),
		"m":      pick(g, cty.MapValEmpty(cty.String), cty.MapVal(map[string]cty.Value{"a": word(), pick(g, "b", "1"): word()})),
		"issuer": cty.StringVal("https://" + pick(g, "a", "https", "a/b")),
	}
}
