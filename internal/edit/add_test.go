package edit

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/value"
)

func TestInsert(t *testing.T) {
	setK := func(f fixture) Change { return SetInt(f.get("m", "key"), 2) }
	setInBlock := func(f fixture) Change { return SetBool(f.Args.Block("b").Get("on"), true) }
	setLong := func(f fixture) Change { return SetString(f.get("long"), "v") }
	run(t, []example{
		{"realigns", x(`a = 1 # why`, ``, `b {`, `}`), setLong, x(`a    = 1 # why`, `long = "v"`, ``, `b {`, `}`)},
		{"leaves an unformatted block", "resource \"x\" \"a\" {\n\ta=1\n}\n", setLong, "resource \"x\" \"a\" {\n\ta=1\n\tlong = \"v\"\n}\n"},
		{"one-line block", "resource \"x\" \"a\" { a = 1 }\n", setLong, x(`a    = 1`, `long = "v"`)},
		{"empty block", "resource \"x\" \"a\" {}\n", setLong, x(`long = "v"`)},
		{"after blocks", x(`b {`, `}`), setLong, x(`b {`, `}`, ``, `long = "v"`)},
		{"after a heredoc", x(`a = <<-E`, `  t`, `E`), setLong, x(`a = <<-E`, `  t`, `E`, ``, `long = "v"`)},
		{"block before depends_on", x(`a = 1`, ``, `depends_on = []`), setInBlock, x(`a = 1`, ``, `b {`, `  on = true`, `}`, ``, `depends_on = []`)},
		{"object in a call", "module \"a\" {\n  source = \"a/b/c\"\n}\n", setInBlock, "module \"a\" {\n  source = \"a/b/c\"\n\n  b = {\n    on = true\n  }\n}\n"},
		{"beside an empty dynamic block", x(`dynamic "b" {`, `  for_each = []`, `  content {}`, `}`), setInBlock, ""},
		{"one-line object", x(`m = { a : 1 }`), setK, x(`m = { a : 1, key = 2 }`)},
		{"empty object", x(`m = {}`), setK, x(`m = {`, `  key = 2`, `}`)},
		{"object with commas", x(`m = {`, `  a = 1, # c`, `}`), setK, x(`m = {`, `  a   = 1, # c`, `  key = 2,`, `}`)},
		{"object of a local", x(`m = local.m`) + "locals {\n  m = { a = 1 }\n}\n", setK, x(`m = local.m`) + "locals {\n  m = { a = 1, key = 2 }\n}\n"},
		{"computed object", x(`m = { for k in ["a"] : k => 1 }`), setK, ""},
		{"one parent for two", x(`a = 1`), func(f fixture) Change {
			return All(SetInt(f.get("m", "n", "a/b"), 1), SetInt(f.get("m", "c"), 2))
		}, x(`a = 1`, ``, `m = {`, `  n = {`, `    "a/b" = 1`, `  }`, `  c = 2`, `}`)},
		{"expands an object", x(`m = { a = 1, b = 2 }`), func(f fixture) Change { return SetInt(f.get("m", "n", "k"), 1) },
			x(`m = {`, `  a = 1`, `  b = 2`, `  n = {`, `    k = 1`, `  }`, `}`)},
		{"two values for one key", x(`a = 1`), func(f fixture) Change { return All(SetInt(f.get("b"), 1), SetInt(f.get("b"), 2)) }, ""},
		{"JSON", "\n-- a.tf.json --\n" + `{"resource":{"x":{"a":{"m":{}}}}}`, setK, ""},
	})
}

func TestAppend(t *testing.T) {
	add := func(f fixture) Change { return Append(f.get("l"), `"n"`) }
	run(t, []example{
		{"one line", x(`l = ["a"]`), add, x(`l = ["a", "n"]`)},
		{"empty", x(`l = []`), add, x(`l = ["n"]`)},
		{"no last comma", x(`l = [`, `  "a" # c`, `]`), add, x(`l = [`, `  "a", # c`, `  "n",`, `]`)},
		{"after a heredoc", x(`l = [<<-E`, `  t`, `  E`, `]`), add, x(`l = [<<-E`, `  t`, `  E`, `  ,`, `  "n",`, `]`)},
		{"left out", x(`a = 1`), func(f fixture) Change { return All(add(f), Append(f.get("l"), "2")) }, x(`a = 1`, `l = ["n", 2]`)},
		{"left to a default", x(`a = 1`), func(f fixture) Change {
			return Append(f.get("l").Or(value.NewList(value.NewString("d"))), `"n"`)
		}, x(`a = 1`, `l = ["d", "n"]`)},
		{"scalar", x(`l = "a"`), add, ""},
		{"scalar on request", x(`l = "a"`), func(f fixture) Change { return Extend(f.get("l"), `"n"`) }, x(`l = ["a", "n"]`)},
		{"depends_on", x(`a = 1`), func(f fixture) Change { return DependOn(f.Object, "y.b") }, x(`a = 1`, ``, `depends_on = [y.b]`)},
		{"more depends_on", x(`depends_on = [y.a]`), func(f fixture) Change { return DependOn(f.Object, "y.b") }, x(`depends_on = [y.a, y.b]`)},
		{"lifecycle", x(`a = 1`), func(f fixture) Change {
			return All(IgnoreChanges(f.Object, "b[0].c"), SetLifecycle(f.Object, "create_before_destroy", true))
		}, x(`a = 1`, ``, `lifecycle {`, `  ignore_changes        = [b[0].c]`, `  create_before_destroy = true`, `}`)},
		{"ignores all", x(`lifecycle {`, `  ignore_changes = all`, `}`), func(f fixture) Change { return IgnoreChanges(f.Object, "a") }, ""},
	})
}

func TestAddBlocks(t *testing.T) {
	const code, tidied = "moved {\nfrom = x.b\nto = x.a\n}", "moved {\n  from = x.b\n  to   = x.a\n}"
	run(t, []example{
		{"nested", x(`a = 1`), func(f fixture) Change { return AddBlock(f.Args, "set {\nk = 1\n}") }, x(`a = 1`, ``, `set {`, `  k = 1`, `}`)},
		{"after", x(`a = 1`) + "\nlocals {}\n", func(f fixture) Change { return AddAfter(f.Args, code) }, x(`a = 1`) + "\n" + tidied + "\n\nlocals {}\n"},
		{"to the module", x(`a = 1`) + "# end\n", func(f fixture) Change { return AddToModule(f.Module, code) }, x(`a = 1`) + "# end\n\n" + tidied + "\n"},
		{"not a block", x(`a = 1`), func(f fixture) Change { return AddAfter(f.Args, "a = 1") }, ""},
	})
}

func TestReferences(t *testing.T) {
	const variable = "variable \"m\" {\n  default = {}\n}\n"
	const call = "module \"c\" {\n  source = \"./c\"\n  m      = {}\n}\n-- c/main.tf --\nvariable \"m\" {}\n"
	set := func(code string) func(fixture) Change {
		return func(f fixture) Change { return Set(f.get("m", "k"), code).In(f.Module) }
	}
	run(t, []example{
		{"own module", x(`m = { a = 1 }`), set("y.b.id"), x(`m = { a = 1, k = y.b.id }`)},
		{"module not given", x(`m = {}`), func(f fixture) Change { return Set(f.get("m", "k"), "y.b.id") }, ""},
		{"default", x(`m = var.m`) + variable, set("y.b.id"), ""},
		{"call in a default", x(`m = var.m`) + variable, set(`lower("A")`), ""},
		{"caller", call + x(`m = var.m`), set("y.b.id"), ""},
		{"each without for_each", x(`m = {}`), set("each.key"), ""},
		{"not an expression", x(`m = {}`), set("1\nb = 2"), ""},
	})
}

func TestCalls(t *testing.T) {
	const shared = "locals {\n  m = { a = 1 }\n}\n"
	setK := func(f fixture) Change { return SetInt(f.get("m", "k"), 2) }
	run(t, []example{
		{"merge", x(`m = merge({ b = 1 }, local.m)`) + shared, setK, x(`m = merge({ b = 1, k = 2 }, local.m)`) + shared},
		{"merge of what is out of sight", x(`m = merge(local.m, y.b.tags)`) + shared, setK, ""},
		{"concat", x(`l = toset(concat(["a"], y.b.ids))`), func(f fixture) Change { return Append(f.get("l"), "1") }, x(`l = toset(concat(["a", 1], y.b.ids))`)},
	})
}

func TestTypedVariable(t *testing.T) {
	variable := func(fallback string) string {
		return "variable \"m\" {\n  type    = object({ a = optional(number), k = optional(number) })\n  default = " + fallback + "\n}\n"
	}
	run(t, []example{
		{"optional key", x(`m = var.m`) + variable(`{ a = 1 }`), func(f fixture) Change { return SetInt(f.get("m", "k"), 2) },
			x(`m = var.m`) + variable(`{ a = 1, k = 2 }`)},
		{"optional key passed on", x(`k = var.m.k`) + variable(`{ a = 1 }`), func(f fixture) Change { return SetInt(f.get("k"), 2) },
			x(`k = var.m.k`) + variable(`{ a = 1, k = 2 }`)},
	})
}
