package storage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var twoDefaultClasses = &analysis.Rule{ID: "storage-two-default-classes", Severity: analysis.Warning, Run: checkTwoDefaultClasses}

const twoDefaultsFound = "2 default StorageClasses were found"

func checkTwoDefaultClasses(p *analysis.Pass) {
	first := map[model.Target]*model.StorageClass{}
	for _, class := range defaultsInOrder(p) {
		other := first[class.Target]
		if other == nil {
			first[class.Target] = class
			checkBuiltIn(p, class)
		} else if value.Equal(class.Name, other.Name) != value.Yes {
			reportSecondDefault(p, class, other)
		}
	}
}

// defaultsInOrder returns the classes that are certainly a default. Those that the base had as one come first, so
// that the one which a pull request adds is blamed.
func defaultsInOrder(p *analysis.Pass) []*model.StorageClass {
	defaults := slices.DeleteFunc(slices.Clone(p.EKS.DefaultClasses()), func(c *model.StorageClass) bool { return c.IsDefault() != value.Yes })
	slices.SortFunc(defaults, func(a, b *model.StorageClass) int { return strings.Compare(a.Name.String(), b.Name.String()) })
	if len(defaults) < 2 || p.Base() == nil {
		return defaults
	}
	var old, added []*model.StorageClass
	for _, class := range defaults {
		if slices.ContainsFunc(p.Base().DefaultClasses(), func(before *model.StorageClass) bool { return before.Name.String() == class.Name.String() }) {
			old = append(old, class)
		} else {
			added = append(added, class)
		}
	}
	return append(old, added...)
}

// refusesClaims reports whether Kubernetes is too old to choose between defaults.
func refusesClaims(class *model.StorageClass) bool {
	minor, known := class.Cluster.Minor()
	return known && minor.Below("1.26")
}

func checkBuiltIn(p *analysis.Pass, class *model.StorageClass) {
	if !refusesClaims(class) || !p.EKS.BuiltInIsDefault(class.Target) {
		return
	}
	p.Report(analysis.Finding{
		Subject: class, Cause: "built-in", At: class.Default, Severity: analysis.Error, Symptom: twoDefaultsFound,
		Message: fmt.Sprintf("storage class %q is a default beside gp2, which EKS created as one, so Kubernetes %s will refuse claims that name no class; take the mark off gp2", class.Name, class.Cluster.Version),
		Fix:     analysis.Unsafe("Stop gp2 being a default", "claims that name no class no longer get gp2", p.EKS.ClearBuiltInDefault(class)),
	})
}

func reportSecondDefault(p *analysis.Pass, class, other *model.StorageClass) {
	f := analysis.Finding{
		Subject: class, Cause: "second", At: class.Default,
		Related: []analysis.Note{{At: other.Default, Text: "the other default is marked here"}},
	}
	effect := "a claim that names no class gets whichever was created last"
	if refusesClaims(class) {
		f.Severity, f.Symptom = analysis.Error, twoDefaultsFound
		effect = fmt.Sprintf("Kubernetes %s will refuse claims that name no class", class.Cluster.Version)
	}
	f.Message = fmt.Sprintf("storage classes %q and %q are both the default, so %s; keep the mark on one", class.Name, other.Name, effect)
	p.Report(f)
}
