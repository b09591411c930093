package storage

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var driverMissing = &analysis.Rule{
	ID: "storage-driver-missing", Severity: analysis.Warning, Run: checkDriverMissing,
	Masks: []string{"storage-class-before-driver", "storage-ebs-access-mode"},
}

func checkDriverMissing(p *analysis.Pass) {
	for _, class := range p.EKS.StorageClasses() {
		if unserved(p.EKS, class) {
			advice, fix := remedy(p.EKS, class)
			p.Report(analysis.Finding{
				Subject: class, At: class.Provisioner, Symptom: waitingFor(class), Fix: fix,
				Message: fmt.Sprintf("storage class %q uses %q, which nothing on cluster %q serves, so its claims will stay Pending; %s", class.Name, class.Provisioner, class.Cluster.Name, advice),
			})
		}
	}
	for _, claim := range p.EKS.Claims() {
		if class := p.EKS.ClassOf(claim); class != nil && class.BuiltIn && !p.EKS.MayPickVolume(claim, class) && unserved(p.EKS, class) {
			advice, _ := remedy(p.EKS, class)
			p.Report(analysis.Finding{
				Subject: claim, Cause: "built-in:" + claim.Name.String(), At: claim.ClassName, Symptom: waitingFor(class),
				Message: fmt.Sprintf("claim %q uses the built-in class gp2, which nothing on cluster %q serves, so it will stay Pending; %s", claim.Name, class.Cluster.Name, advice),
			})
		}
	}
}

func unserved(m *model.Model, class *model.StorageClass) bool {
	return (class.NeedsDriver() || class.ForAutoMode()) && class.Cluster != nil && m.ServesStorage(class) == value.No &&
		!m.Opaque(class.Target) && (class.ForAutoMode() || !m.AddedElsewhere(class.Driver()))
}

func waitingFor(class *model.StorageClass) string {
	provisioner, _ := class.ServedAs().Text()
	return "Waiting for a volume to be created either by the external provisioner '" + provisioner + "'"
}

// remedy has a fix only where the cluster has the other EBS driver, since a new driver needs a role too.
func remedy(m *model.Model, class *model.StorageClass) (advice string, fix *analysis.Fix) {
	use := func(provisioner string) *analysis.Fix {
		return analysis.Unsafe(fmt.Sprintf("Use the provisioner %q", provisioner), "the storage class is replaced", edit.SetString(class.Provisioner, provisioner))
	}
	switch {
	case class.ForAutoMode() && m.Installs(class.Target, model.EBSDriver) == value.Yes:
		return fmt.Sprintf("that is Auto Mode's provisioner, and the installed driver's is %q", model.EBSProvisioner), use(model.EBSProvisioner)
	case class.ForAutoMode():
		return fmt.Sprintf("switch on Auto Mode, or use %q and install the %s add-on with an IAM role", model.EBSProvisioner, model.EBSDriver), nil
	case class.Driver() == model.EBSDriver && class.Cluster.AutoMode.Truth() == value.Yes:
		return fmt.Sprintf("Auto Mode serves only classes that use %q", model.AutoModeProvisioner), use(model.AutoModeProvisioner)
	}
	return fmt.Sprintf("install the %s add-on and give it a role with %s", class.Driver(), facts.AddonIdentities()[class.Driver()].Policy), nil
}
