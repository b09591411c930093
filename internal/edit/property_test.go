package edit

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// writer makes up configurations in many styles.
type writer struct{ *rand.Rand }

func (w writer) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w writer) expression(depth int) string {
	if depth == 0 || w.IntN(3) == 0 {
		return w.pick(`1`, `"a#b"`, `true`, `"é${1}"`, `(2)`)
	}
	object, lines := w.IntN(3) > 0, w.IntN(2) == 0
	var code strings.Builder
	for i, n := 0, w.IntN(4); i < n; i++ {
		if object {
			code.WriteString(w.pick("k", "long_key", `k_`) + strconv.Itoa(i) + w.pick(" = ", ":"))
		}
		switch code.WriteString(w.expression(depth - 1)); {
		case lines && (object || i == n-1):
			code.WriteString(w.pick("\n", ",\n", " # c\n", ", // c\n", "\n\n", " /* c */\n"))
		case lines:
			code.WriteString(w.pick(",\n", ", # c\n", ", ", ",\n\n"))
		case i < n-1:
			code.WriteString(", ")
		}
	}
	start := ""
	if lines {
		start = w.pick("\n", " # c\n", "\n\n")
	}
	if object {
		return "{" + start + code.String() + "}"
	}
	return "[" + start + code.String() + "]"
}

func (w writer) body(depth int) string {
	if w.IntN(6) == 0 {
		return w.pick("{}", "{ a0 = 1 }")
	}
	code := "{\n"
	for i := range w.IntN(5) {
		switch name := strconv.Itoa(i); {
		case depth > 0 && w.IntN(4) == 0:
			code += "b" + name + " " + w.body(depth-1) + w.pick("\n", "\n\n")
		case w.IntN(6) == 0:
			code += "h" + name + " = <<-E\n  t\n  E\n"
		default:
			code += w.pick("a", "argument") + name + " = " + w.expression(2) + w.pick("\n", "\n\n", " # c\n")
		}
	}
	return code + "}"
}

// flatten notes every part of v under its path, and returns the paths in order.
func flatten(path string, v value.Value, parts map[string]value.Value) []string {
	parts[path] = v
	paths := []string{path}
	for _, entry := range v.Entries() {
		paths = append(paths, flatten(path+"/"+entry.Key.String(), entry.Value, parts)...)
	}
	return paths
}

func partsOf(t *testing.T, src []byte) (map[string]value.Value, []string) {
	t.Helper()
	tree, err := terraform.Open(t.Context(), fstest.MapFS{"main.tf": {Data: src}}, terraform.NewCache())
	if err != nil {
		t.Fatal(err)
	}
	parts := map[string]value.Value{}
	return parts, flatten("", eval.Load(t.Context(), tree, ".", eval.Inputs{}).Objects("x")[0].Args, parts)
}

// A change does what it says and nothing else, and the file keeps its form and its line endings.
func FuzzResolve(f *testing.F) {
	for seed := range uint64(500) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		w := writer{rand.New(rand.NewPCG(seed, 0))}
		src, ending := []byte(`resource "x" "a" `+w.body(2)+w.pick("", "\n")), w.pick("\n", "\r\n")
		if w.IntN(3) > 0 {
			src = hclwrite.Format(src)
		}
		if !strings.Contains(string(src), "\n") {
			ending = "\n"
		}
		src = []byte(strings.ReplaceAll(string(src), "\n", ending))
		before, paths := partsOf(t, src)
		path := w.pick(paths...)
		change, want, touched := w.change(before[path], path)
		edits, ok := Resolve(change)
		if !ok {
			t.Fatalf("%s was refused in\n%s", touched, src)
		}
		result, _ := Apply(src, edits)
		after, _ := partsOf(t, result)
		maps.DeleteFunc(before, func(path string, v value.Value) bool {
			return strings.HasPrefix(path, touched) || !v.Kind().Primitive()
		})
		maps.Copy(before, want)
		for path, v := range before {
			if !value.Same(after[path], v) {
				t.Fatalf("%s is %s, not %s, after\n%s\nbecame\n%s", path, after[path], v, src, result)
			}
		}
		if form, want := formOf(result, ending), formOf(src, ending); form != want && want.formatted || form.endings != want.endings {
			t.Fatalf("\n%s\nbecame\n%s\nwhose form is %+v", src, result, form)
		}
	})
}

// change returns a change of v, the values that it gives, and the start of the paths that it may otherwise affect.
func (w writer) change(v value.Value, path string) (change Change, want map[string]value.Value, touched string) {
	seven, parent := value.NewInt(7), path[:strings.LastIndex(path, "/")+1]
	size, _ := v.Len()
	switch block := v.Site().Block != nil; {
	case path != "" && w.IntN(3) == 0 && (block || v.Site().Key == nil):
		return Remove(v), nil, parent
	case path != "" && w.IntN(3) == 0 && !block && v.Site().Key != nil:
		return Remove(v), map[string]value.Value{path: {}}, path
	case v.Kind() == value.Map && w.IntN(2) == 0:
		return SetInt(v.Get("new"), 7), map[string]value.Value{path + "/new": seven}, path + "/new"
	case v.Kind() == value.Map:
		return SetInt(v.Get("new", "k"), 7), map[string]value.Value{path + "/new/k": seven}, path + "/new"
	case block:
		return Remove(v), map[string]value.Value{path: {}}, path
	case v.Kind() == value.List:
		path += "/" + strconv.Itoa(size)
		return Append(v, "7"), map[string]value.Value{path: seven}, path
	}
	return Set(v, "[\n7,\n]"), map[string]value.Value{path + "/0": seven}, path
}

type form struct {
	formatted bool
	endings   struct{ mixed, final bool }
}

func formOf(src []byte, ending string) form {
	f := form{formatted: string(hclwrite.Format(src)) == string(src)}
	f.endings.mixed = strings.ContainsAny(strings.ReplaceAll(string(src), ending, ""), "\r\n")
	f.endings.final = strings.HasSuffix(string(src), "\n")
	return f
}
