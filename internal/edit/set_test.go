package edit

import "testing"

func TestSet(t *testing.T) {
	const local = "locals {\n  v = \"old\"\n}\n"
	setString := func(f fixture) Change { return SetString(f.get("a"), "new") }
	wrap := func(f fixture) Change { return Wrap(f.get("a").Site(), "f(", ")") }
	unwrap := func(f fixture) Change { return Unwrap(f.get("a").Site()) }
	appendText := func(f fixture) Change { return AppendText(f.get("a").Site(), "-") }
	replaceText := func(f fixture) Change { return ReplaceText(f.get("a"), "E", `"`) }
	run(t, []example{
		{"at the origin", x(`a = local.v`) + local, setString, x(`a = local.v`) + "locals {\n  v = \"new\"\n}\n"},
		{"at the argument", x(`a = local.v`) + local, func(f fixture) Change { return Set(f.get("a"), "{\nk = local.v\n}") }, x(`a = {`, `  k = local.v`, `}`) + local},
		{"aligned beside lines that are not", x(`b=1`, ``, `long = 2`), setString, x(`b=1`, ``, `long = 2`, `a    = "new"`)},
		{"comments realigned", x(`a = "o" # c`, `b = 1   # c`), setString, x(`a = "new" # c`, `b = 1     # c`)},
		{"computed", x(`a = "x${y.b.id}"`), setString, ""},
		{"no change", x(`a = "new"`), setString, ""},
		{"quoted bool", x(`a = "true"`), func(f fixture) Change { return SetBool(f.get("a"), false) }, x(`a = "false"`)},
		{"heredoc", x(`a = <<-E`, `  t`, `E`), setString, x(`a = "new"`)},
		{"JSON", "\n-- a.tf.json --\n" + `{"resource":{"x":{"a":{"a":"old"}}}}`, setString, `{"resource":{"x":{"a":{"a":"new"}}}}` + "\n"},
		{"append text", x(`a = "x${y.b.id}"`), appendText, x(`a = "x${y.b.id}-"`)},
		{"append text to a reference", x(`a = y.b.id`), appendText, x(`a = "${y.b.id}-"`)},
		{"wrap", x(`a = y.b.id`), wrap, x(`a = f(y.b.id)`)},
		{"wrap a heredoc", x(`a = <<-E`, `  t`, `E`), wrap, x(`a = f(<<-E`, `  t`, `E`, `)`)},
		{"wrap an operation", x(`a = y.b.c ? y.d : y.e`), func(f fixture) Change { return Wrap(f.get("a").Site(), "", ".id") }, x(`a = (y.b.c ? y.d : y.e).id`)},
		{"unwrap", x(`a = f(`, `  y.b.id,`, `)`), unwrap, x(`a = y.b.id`)},
		{"unwrap two arguments", x(`a = f(1, 2)`), unwrap, ""},
		{"text of a template", x(`a = "E${y.E.id}E"`), replaceText, x(`a = "\"${y.E.id}\""`)},
		{"text of a heredoc", x(`a = <<-E`, `  aE`, `E`), replaceText, x(`a = <<-E`, `  a"`, `E`)},
		{"text that is absent", x(`a = "b"`), replaceText, ""},
		{"rename", x(`a = 1`, `b = 2`), func(f fixture) Change { return RenameKey(f.get("a"), "long") }, x(`long = 1`, `b    = 2`)},
		{"rename an entry", x(`m = { "a" = 1 }`), func(f fixture) Change { return RenameKey(f.get("m", "a"), "b") }, x(`m = { "b" = 1 }`)},
		{"rename to a key in use", x(`m = { a = 1, b = 2 }`), func(f fixture) Change { return RenameKey(f.get("m", "a"), "b") }, ""},
	})
}

func TestRemove(t *testing.T) {
	remove := func(keys ...string) func(fixture) Change {
		return func(f fixture) Change { return Remove(f.get(keys...)) }
	}
	second := func(f fixture) Change { return Remove(f.get("l").Elements()[1]) }
	run(t, []example{
		{"argument", x(`long = 1 # c`, `b    = 2`), remove("long"), x(`b = 2`)},
		{"paragraph", x(`a = 1`, ``, `b = 2`, ``, `c = 3`), remove("b"), x(`a = 1`, ``, `c = 3`)},
		{"first paragraph", x(`a = 1`, ``, `b = 2`), remove("a"), x(`b = 2`)},
		{"blocks", x(`a = 1`, ``, `b {`, `}`, ``, `b {}`), remove("b"), x(`a = 1`)},
		{"generated block", x(`dynamic "b" {`, `  for_each = [1]`, `  content {}`, `}`), remove("b"), ""},
		{"left out", x(`a = 1`), remove("b"), ""},
		{"first entry", x(`m = { a = 1, b = 2 }`), remove("m", "a"), x(`m = { b = 2 }`)},
		{"only entry", x(`m = {`, `  a = 1`, `}`), remove("m", "a"), x(`m = {}`)},
		{"last element", x(`l = [1, 2]`), second, x(`l = [1]`)},
		{"element that shares a line", x(`l = [`, `  1, 2,`, `  3,`, `]`), second, x(`l = [`, `  1,`, `  3,`, `]`)},
		{"top-level block", "locals {}\n\n" + x(`a = 1`), remove(), "locals {}\n"},
		{"and add", x(`a = 1`, `b = 2`), func(f fixture) Change { return All(remove("b")(f), SetInt(f.get("long"), 3)) }, x(`a    = 1`, `long = 3`)},
	})
}
