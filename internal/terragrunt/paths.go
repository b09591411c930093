package terragrunt

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Terragrunt's paths are absolute, and units take them apart for names. This stands for wherever the repository is
// checked out, and never reaches an input.
const (
	checkoutName = "ekscheckcheckout"
	checkout     = "/" + checkoutName
)

func absolute(name string) value.Value { return value.NewString(path.Join(checkout, name)) }

// locate returns the path in the repository that v names when it is written in dir. It reports false if there is none.
func locate(dir string, v value.Value) (string, bool) {
	name, known := v.Text()
	if !known {
		return "", false
	}
	if !path.IsAbs(name) {
		name = path.Join(checkout, dir, name)
	}
	rest, inside := strings.CutPrefix(path.Clean(name)+"/", checkout+"/")
	if rest = path.Clean(rest); !inside || !fs.ValidPath(rest) {
		return "", false
	}
	return rest, true
}

func relative(from, to string) value.Value {
	name, err := filepath.Rel(path.Join(checkout, from), path.Join(checkout, to))
	if err != nil {
		return value.Fresh("a path")
	}
	return value.NewString(filepath.ToSlash(name))
}

// portable reports whether v may be an input: none of its text was made from the stand-in for the checkout, and it
// has an end, which a local that holds all locals has not.
func (r *reader) portable(v value.Value, depth int) bool {
	const maxDepth = 200
	switch r.visited++; {
	case depth > maxDepth || r.visited > value.MaxSize:
		return false
	case v.Opaque():
		return true
	case v.Kind().Primitive():
		return !strings.Contains(strings.ToLower(v.Outline(" ")), checkoutName)
	}
	return !slices.ContainsFunc(v.Entries(), func(e value.Entry) bool {
		return !r.portable(e.Key, depth+1) || !r.portable(e.Value, depth+1)
	})
}
