package model

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

var (
	pinFile = lazy.Regexp(`(?i)requirements.*\.(txt|in)$|compose[^/]*\.ya?ml$|dockerfile[^/]*$|^\.github/workflows/[^/]+\.ya?ml$`)
	// motoUse matches moto as a package or an image, outside comments, with its version if it is pinned.
	motoUse = lazy.Regexp(`(?m)^(?:[^#\n]*[\s"'=])?(?:moto(?:\[[^\]\n]*\])?\s*==\s*|(?:[\w.-]+/)*(?:motoserver/moto|getmoto/motoserver)(?::v?)?)([\w.*]*)`)
)

// Pin is a place that fixes the version of a tool.
type Pin struct {
	Version versions.Version
	At      value.Value
}

type motoPins struct {
	pins []Pin
	// open is true when moto is also used without a pin, or may be.
	open bool
}

// MotoPin returns the one version of moto that the repository uses, if there is one.
func (m *Model) MotoPin() (Pin, bool) {
	found := m.motoPins()
	if len(found.pins) == 0 || found.open {
		return Pin{}, false
	}
	first := found.pins[0]
	return first, !slices.ContainsFunc(found.pins, func(p Pin) bool { return p.Version.Compare(first.Version) != 0 })
}

func (m *Model) motoPins() motoPins {
	return once(m, func(m *Model) motoPins {
		files, complete := m.Config.Tree().Search(pinFile().MatchString)
		found := motoPins{open: !complete}
		for _, file := range files {
			for _, match := range motoUse().FindAllSubmatchIndex(bytes.ReplaceAll(file.Bytes, []byte("\ufeff"), []byte("   ")), -1) {
				start, end := match[2], match[3]
				if version, ok := versions.Parse(string(file.Bytes[start:end])); ok {
					found.pins = append(found.pins, Pin{version, placeIn(file, start, end)})
				} else {
					found.open = true
				}
			}
		}
		return found
	})
}

// placeIn returns a range of bytes on one line.
func placeIn(file *terraform.File, start, end int) value.Value {
	line := bytes.Count(file.Bytes[:start], []byte("\n")) + 1
	column := start - bytes.LastIndexByte(file.Bytes[:start], '\n')
	return value.Place(hcl.Range{
		Filename: file.Path,
		Start:    hcl.Pos{Line: line, Column: column, Byte: start},
		End:      hcl.Pos{Line: line, Column: column + end - start, Byte: end},
	})
}
