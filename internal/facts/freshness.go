package facts

import (
	"maps"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"
)

// DataSet says how recent one set of facts is.
type DataSet struct {
	// Name is a registry address, or the name of a hand-kept file.
	Name string
	// AsOf is YYYY-MM-DD: the day up to which the facts are known, which for a module is the date of Newest.
	AsOf string
	// Newest is the last bundled release of a module, and empty for other facts.
	Newest string
}

// Freshness lists every data set: the hand-kept files, then the modules.
func Freshness() []DataSet {
	var sets []DataSet
	for _, file := range dataFiles("*.yaml") {
		sets = append(sets, DataSet{Name: stem(file), AsOf: decode[yaml.Node](file).AsOf.Format(time.DateOnly)})
	}
	for _, pkg := range slices.Sorted(maps.Keys(bundledModules())) {
		newest := Module(pkg).Newest()
		sets = append(sets, DataSet{Name: pkg, AsOf: newest.date, Newest: newest.Version.String()})
	}
	return sets
}
