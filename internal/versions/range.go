package versions

import (
	"fmt"
	"slices"
	"strings"
)

// Range is the set of versions that Terraform constraints admit. The zero
// Range admits everything.
//
// Terraform selects a prerelease only where a constraint names it exactly, so
// every question about a Range other than Allows and Exact is about releases,
// and a pinned prerelease counts as the release it leads to.
type Range struct {
	from     Version // inclusive
	to       Version // exclusive, if bounded
	bounded  bool
	excluded []Version
	pin      Version // the prerelease named exactly, if any
	terms    []string
}

// ParseRange reads a provider's constraint, such as ">= 5.0, < 6.0" or
// "~> 5.31". Empty text admits everything.
func ParseRange(s string) (Range, bool) { return parseRange(s, true) }

// ParseModuleRange reads a module call's version or a required_version. There
// alone, Terraform takes "~> 20" to mean ">= 20", with no upper bound.
func ParseModuleRange(s string) (Range, bool) { return parseRange(s, false) }

func parseRange(s string, bareMajorBounds bool) (Range, bool) {
	var r Range
	if strings.TrimSpace(s) == "" {
		return r, true
	}
	for term := range strings.SplitSeq(s, ",") {
		one, ok := parseTerm(strings.TrimSpace(term), bareMajorBounds)
		if !ok {
			return Range{}, false
		}
		r = r.Intersect(one)
	}
	return r, true
}

// MustParseRange is ParseRange for a constraint written in the program. It panics on a bad one.
func MustParseRange(s string) Range {
	r, ok := ParseRange(s)
	if !ok {
		panic(fmt.Sprintf("versions: %q is not a version constraint", s))
	}
	return r
}

func parseTerm(term string, bareMajorBounds bool) (Range, bool) {
	number := strings.TrimLeft(term, "<>=!~")
	operator := strings.TrimSuffix(term, number)
	number = strings.TrimSpace(number)
	v, written, ok := parse(number)
	if !ok {
		return Range{}, false
	}
	var r Range
	switch operator {
	case "", "=":
		return Exactly(v), true
	case "!=":
		r.excluded = []Version{v}
	case ">=":
		r.from = v.release()
	case ">":
		r.from = v.next()
	case "<":
		r.to, r.bounded = v.release(), true
	case "<=":
		r.to, r.bounded = v.next(), true
	case "~>":
		r.from, r.to, r.bounded = v.release(), v.bump(max(written-2, 0)), written > 1 || bareMajorBounds
	default:
		return Range{}, false
	}
	r.terms = []string{operator + " " + number}
	return r, true
}

// Exactly is the Range that admits v alone.
func Exactly(v Version) Range {
	r := Range{from: v.release(), to: v.bump(2), bounded: true, terms: []string{v.String()}}
	if v.prerelease != "" {
		r.pin = v
	}
	return r
}

// Intersect is the Range of the versions that both admit.
func (r Range) Intersect(other Range) Range {
	if other.from.Compare(r.from) > 0 {
		r.from = other.from
	}
	if other.bounded && (!r.bounded || other.to.Compare(r.to) < 0) {
		r.to, r.bounded = other.to, true
	}
	if other.pinned() {
		if r.pinned() && r.pin != other.pin {
			r.to = r.from
		}
		r.pin = other.pin
	}
	r.excluded = union(r.excluded, other.excluded)
	r.terms = union(r.terms, other.terms)
	return r
}

// union never writes to a, which other Ranges share.
func union[T comparable](a, b []T) []T {
	a = slices.Clip(a)
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(a, item)
		}
	}
	return a
}

func (r Range) pinned() bool { return r.pin.prerelease != "" }

// Allows reports whether v is in the range. A prerelease that the range does
// not pin, such as one from a lock file, is judged as the release it leads to.
func (r Range) Allows(v Version) bool {
	if r.pinned() && v != r.pin || slices.Contains(r.excluded, v) {
		return false
	}
	return v.release().Compare(r.from) >= 0 && r.underCeiling(v.release())
}

func (r Range) underCeiling(v Version) bool { return !r.bounded || v.Compare(r.to) < 0 }

// first is the lowest admitted version whose release is at or past from.
func (r Range) first(from Version) (Version, bool) {
	v := from.release()
	if r.pinned() {
		return r.pin, r.Allows(r.pin) && r.pin.release().Compare(v) >= 0
	}
	if r.from.Compare(v) > 0 {
		v = r.from
	}
	for slices.Contains(r.excluded, v) {
		v = v.next()
	}
	return v, r.underCeiling(v)
}

// Lowest is the first version admitted; false when the range is empty.
func (r Range) Lowest() (Version, bool) { return r.first(Version{}) }

// Empty reports whether no version is admitted.
func (r Range) Empty() bool {
	_, ok := r.Lowest()
	return !ok
}

// Unconstrained reports whether every version is admitted.
func (r Range) Unconstrained() bool {
	return r.from == Version{} && !r.bounded && len(r.excluded) == 0
}

// Bounded reports whether the range has an upper bound.
func (r Range) Bounded() bool { return r.bounded }

// Exact is the only version admitted, if there is just one.
func (r Range) Exact() (Version, bool) {
	v, ok := r.Lowest()
	if !ok || r.Exceeds(v.release()) {
		return Version{}, false
	}
	return v, true
}

// Within reports whether other admits every version that r does.
func (r Range) Within(other Range) bool {
	lowest, ok := r.Lowest()
	if !ok {
		return true
	}
	if _, past := r.first(other.to); past && other.bounded {
		return false
	}
	return other.Allows(lowest) && !slices.ContainsFunc(other.excluded, r.Allows)
}

// Exceeds reports whether some version later than v is admitted.
func (r Range) Exceeds(v Version) bool {
	_, ok := r.first(v.next())
	return ok
}

// Reaches reports whether some version at or past the given one is admitted. The argument must parse.
func (r Range) Reaches(version string) bool {
	_, ok := r.first(MustParse(version))
	return ok
}

// Below reports whether every admitted version is below the given one; false when the range is empty.
func (r Range) Below(version string) bool { return !r.Empty() && !r.Reaches(version) }

// AtLeast reports whether every admitted version is the given one or later; false when the range is empty.
func (r Range) AtLeast(version string) bool {
	v, ok := r.Lowest()
	return ok && v.release().AtLeast(version)
}

// String lists the constraints that made the range, as Terraform reads them.
// It is empty for the zero Range.
func (r Range) String() string { return strings.Join(r.terms, ", ") }

// MarshalText implements encoding.TextMarshaler.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Range) UnmarshalText(text []byte) error {
	parsed, ok := ParseRange(string(text))
	if !ok {
		return fmt.Errorf("%q is not a version constraint", text)
	}
	*r = parsed
	return nil
}
