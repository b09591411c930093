// Package versions compares release numbers and reasons about Terraform
// version constraints as sets of releases.
package versions

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Version is a release number. It is comparable with ==, and its zero value is 0.0.0.
type Version struct {
	parts      [3]int
	prerelease string
}

// Parse reads "1.2.3", "v1.2.3-beta1" or "1.2". Missing parts are zero and
// build metadata is dropped.
func Parse(s string) (Version, bool) {
	v, _, ok := parse(s)
	return v, ok
}

// MustParse is Parse for a version written in the program. It panics on a bad one.
func MustParse(s string) Version {
	v, ok := Parse(s)
	if !ok {
		panic(fmt.Sprintf("versions: %q is not a version", s))
	}
	return v
}

// parse also counts the parts that were written, on which "~>" depends.
func parse(s string) (v Version, written int, ok bool) {
	s, _, _ = strings.Cut(strings.TrimPrefix(s, "v"), "+")
	s, prerelease, dashed := strings.Cut(s, "-")
	if dashed && (prerelease == "" || strings.Trim(prerelease, prereleaseCharacters) != "") {
		return Version{}, 0, false
	}
	v.prerelease = prerelease
	for part := range strings.SplitSeq(s, ".") {
		n, err := strconv.ParseUint(part, 10, 30)
		if err != nil || written == len(v.parts) {
			return Version{}, 0, false
		}
		v.parts[written] = int(n)
		written++
	}
	return v, written, true
}

const prereleaseCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"

// Major is the first part.
func (v Version) Major() int { return v.parts[0] }

// Minor is the second part.
func (v Version) Minor() int { return v.parts[1] }

// Patch is the third part.
func (v Version) Patch() int { return v.parts[2] }

// Prerelease is what follows the dash, such as "beta1" or "eksbuild.2".
func (v Version) Prerelease() string { return v.prerelease }

// Compare orders versions as semantic versioning does: a prerelease comes before its release.
func (v Version) Compare(w Version) int {
	if c := slices.Compare(v.parts[:], w.parts[:]); c != 0 || v.prerelease == w.prerelease {
		return c
	}
	switch {
	case v.prerelease == "":
		return 1
	case w.prerelease == "":
		return -1
	}
	return slices.CompareFunc(strings.Split(v.prerelease, "."), strings.Split(w.prerelease, "."), compareIdentifiers)
}

func compareIdentifiers(a, b string) int {
	const digits = "0123456789"
	aIsNumber, bIsNumber := strings.Trim(a, digits) == "", strings.Trim(b, digits) == ""
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return strings.Compare(a, b)
}

// AtLeast reports whether v is the given version or later. The argument must parse.
func (v Version) AtLeast(version string) bool { return v.Compare(MustParse(version)) >= 0 }

// Below reports whether v is earlier than the given version. The argument must parse.
func (v Version) Below(version string) bool { return !v.AtLeast(version) }

// String gives all three parts, with no leading v.
func (v Version) String() string {
	s := fmt.Sprintf("%d.%d.%d", v.parts[0], v.parts[1], v.parts[2])
	if v.prerelease != "" {
		s += "-" + v.prerelease
	}
	return s
}

// MarshalText implements encoding.TextMarshaler.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Version) UnmarshalText(text []byte) error {
	parsed, ok := Parse(string(text))
	if !ok {
		return fmt.Errorf("%q is not a version", text)
	}
	*v = parsed
	return nil
}

// release drops the prerelease.
func (v Version) release() Version { return Version{parts: v.parts} }

// bump raises one part and zeroes those after it.
func (v Version) bump(part int) Version {
	var next Version
	copy(next.parts[:part+1], v.parts[:])
	next.parts[part]++
	return next
}

// next is the first release after v.
func (v Version) next() Version {
	if v.prerelease != "" {
		return v.release()
	}
	return v.bump(2)
}
