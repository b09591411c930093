package edit

import (
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/value"
)

// fixture is a configuration with a resource x.a or a module call.
type fixture struct {
	*eval.Object
	config *eval.Config
}

func load(t *testing.T, archive string) fixture {
	t.Helper()
	config := evaltest.Load(t, archive)
	return fixture{append(config.Objects("x"), config.Calls()...)[0], config}
}

func (f fixture) get(keys ...string) value.Value { return f.Args.Get(keys...) }

// after returns the one file that a change edits, or "" when it cannot be made.
func (f fixture) after(t *testing.T, change Change) string {
	t.Helper()
	edits, ok := Resolve(change)
	if !ok {
		return ""
	}
	file, _ := f.config.Tree().File(edits[0].Path)
	result, err := Apply(file.Bytes, edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(result)
}

type example struct {
	name, before string
	change       func(fixture) Change
	// want is empty when the change must be refused.
	want string
}

// run checks each example as it is, and with the other ways in which a file is saved.
func run(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			saved := []func(string) string{func(s string) string { return s }}
			if !strings.Contains(e.before, "\n-- ") {
				saved = append(saved, func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") })
			}
			for _, save := range saved {
				f, want := load(t, save(e.before)), e.want
				if want != "" {
					want = save(want)
				}
				if got := f.after(t, e.change(f)); got != want {
					t.Errorf("got\n%s\n%q, want\n%q", got, got, want)
				}
			}
		})
	}
}

// x returns the resource x.a with the given lines.
func x(lines ...string) string {
	return "resource \"x\" \"a\" {\n" + indented("\n"+strings.Join(lines, "\n"), "  ")[1:] + "\n}\n"
}
