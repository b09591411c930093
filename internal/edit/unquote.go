package edit

import (
	"slices"
	"strconv"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Unquote makes a whole number of the quoted one that v originates from, in code or in a document. An interpolation in
// a document loses its quotes.
func Unquote(v value.Value) Change {
	if site := v.Site(); site != nil && around(site, len(`"${`), len(`}"`)) == `"${`+site.Source()+`}"` {
		return changeAt(site, snippet{}, func(f *file) bool {
			at := spanOf(site.Range)
			return f.splice(at.start-len(`"${`), at.start, "${") && f.splice(at.end, at.end+len(`}"`), "}")
		})
	}
	n, whole := v.Int()
	origin := v.Origin()
	if !whole || origin == nil || !origin.Literal() {
		return Change{}
	}
	number := strconv.Itoa(n)
	if origin.Expr != nil {
		return Replace(origin, number)
	}
	return changeAt(origin, snippet{}, func(f *file) bool {
		at := spanOf(origin.Range)
		return slices.ContainsFunc([]string{`\"`, `"`, `'`}, func(quote string) bool {
			start, end := at.start-len(quote), at.end+len(quote)
			return start >= 0 && end <= len(f.src) && string(f.src[start:end]) == quote+number+quote && f.splice(start, end, number)
		})
	})
}
