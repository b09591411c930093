package helm_test

import (
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/model/helm"
)

func TestGet(t *testing.T) {
	const unknown = "unknown"
	for _, test := range []struct{ name, arguments, path, want string }{
		{"documents merge", `values = ["a: {b: 1, c: 2}", "a: {c: 3}"]`, "a", "{b = 1, c = 3}"},
		{"set wins", "values = [\"a: {b: 1}\"]\nset = [{ name = \"a.b\", value = 2 }]", "a.b", "2"},
		{"escaped dot", `set = [{ name = "a\\.b", value = 2 }]`, "a", "null"},
		{"set after an unknown document", "values = [var.x]\nset = [{ name = \"a\", value = 2 }]", "a", "2"},
		{"unknown document last", `values = ["a: 1", var.x]`, "a", unknown},
		{"unknown name under another key", `set = [{ name = "b.${var.x}", value = 2 }]`, "a", "null"},
		{"comma starts another key", `set = [{ name = "b", value = "1,a=2" }]`, "a", unknown},
		{"escaped comma", `set = [{ name = "b", value = "1\\,a=2" }]`, "a", "null"},
	} {
		config := evaltest.Load(t, "variable \"x\" {}\nresource \"helm_release\" \"r\" {\n"+test.arguments+"\n}")
		found := helm.Read(config.Objects("helm_release")[0].Args).Get(strings.Split(test.path, ".")...)
		got := found.String()
		if found.Opaque() {
			got = unknown
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestMayName(t *testing.T) {
	for arguments, want := range map[string]bool{
		`values = ["annotations: {}"]`:                    true,
		`values = ["labels: {}"]`:                         false,
		`values = ["\"\\x61nnotations\": {}"]`:            true,
		`set = [{ name = "anno\\tations.a", value = 1 }]`: true,
	} {
		config := evaltest.Load(t, "resource \"helm_release\" \"r\" {\n"+arguments+"\n}")
		args := config.Objects("helm_release")[0].Args
		if got, read := helm.MayName(args, "annotations"), !helm.Read(args).Get("annotations").Unset(); got != want || read != want {
			t.Errorf("%s: may name it is %t and has it is %t, want %t", arguments, got, read, want)
		}
	}
}
