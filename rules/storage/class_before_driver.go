package storage

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var classBeforeDriver = &analysis.Rule{ID: "storage-class-before-driver", Severity: analysis.Notice, Run: checkClassBeforeDriver}

func checkClassBeforeDriver(p *analysis.Pass) {
	for _, class := range p.EKS.StorageClasses() {
		if !class.NeedsDriver() {
			continue
		}
		drivers := p.EKS.Installed(class.Target, class.Driver())
		if len(drivers) == 0 || slices.ContainsFunc(drivers, func(driver model.Subject) bool { return mayBeOrdered(p.EKS, class, driver) }) {
			continue
		}
		p.Report(analysis.Finding{
			Subject: class,
			Message: fmt.Sprintf("storage class %q does not wait for %s, so claims that use it can be created before the driver and deleted after it, which leaves them Pending or their volumes behind; add the driver to depends_on", class.Name, class.Driver()),
			Related: []analysis.Note{{At: drivers[0].Declared().Args, Text: "the driver is installed here"}},
			Fix:     analysis.Safe("Create the class after its driver", p.EKS.Await(class, drivers[0])),
		})
	}
}

func mayBeOrdered(m *model.Model, class *model.StorageClass, driver model.Subject) bool {
	if driver.Declared().Exists != value.Yes || m.WaitsFor(class, driver) || m.WaitsFor(driver, class) {
		return true
	}
	users := m.ClassUsers(class)
	return len(users) > 0 && !slices.ContainsFunc(users, func(user model.Subject) bool { return !m.WaitsFor(user, driver) })
}
