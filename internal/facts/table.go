package facts

import (
	"iter"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// A table is the lines of a generated module file. They are sorted by kind,
// folder and name, so a lookup is a binary search and nothing is decoded
// until it is asked for. docs/facts.md has the format.
type table []string

// A row is one fact and the releases for which it holds.
type row struct {
	name         string
	since, until string // until is "-" while the newest release has the fact
	values       fields
}

// fields is what is left of a tab-separated line.
type fields string

func (f *fields) next() string {
	field, rest, _ := strings.Cut(string(*f), "\t")
	*f = fields(rest)
	return field
}

// rows yields the facts of one kind and folder whose line goes on with prefix.
func (t table) rows(kind, dir, prefix string) iter.Seq[row] {
	return func(yield func(row) bool) {
		start := kind + "\t" + dir + "\t" + prefix
		i, _ := slices.BinarySearch(t, start)
		for ; i < len(t) && strings.HasPrefix(t[i], start); i++ {
			f := fields(t[i][len(start)-len(prefix):])
			name, since, until := f.next(), f.next(), f.next()
			if !yield(row{name, since, until, f}) {
				return
			}
		}
	}
}

func (r row) holdsIn(v versions.Version) bool {
	return v.AtLeast(r.since) && (r.until == "-" || v.Compare(versions.MustParse(r.until)) <= 0)
}
