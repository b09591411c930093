package access

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var entryDuplicate = &analysis.Rule{ID: "access-entry-duplicate", Severity: analysis.Error, Run: checkEntryDuplicate}

func checkEntryDuplicate(p *analysis.Pass) {
	for _, entry := range p.EKS.AccessEntries() {
		if entry.ForCreator || entry.Cluster.ModeIs(model.ConfigMapOnly) == value.Yes {
			continue
		}
		for _, check := range []func(*analysis.Pass, *model.AccessEntry) *analysis.Finding{writtenTwice, creatorTwice, madeByEKS} {
			if f := check(p, entry); f != nil && !p.EKS.Config.Adopts(entry.Address) {
				f.Subject, f.At = entry, entry.At()
				f.Symptom = "ResourceInUseException: The specified access entry resource is already in use on this cluster"
				p.Report(*f)
				break
			}
		}
	}
}

func writtenTwice(p *analysis.Pass, entry *model.AccessEntry) *analysis.Finding {
	first := p.EKS.Original(entry)
	if first == entry {
		return nil
	}
	return &analysis.Finding{
		Cause:   "twice",
		Message: fmt.Sprintf("%q gets a second access entry on one cluster, but a principal can have only one, so the apply will fail; keep either this or %s", entry.Principal, first.Address),
		Related: []analysis.Note{{At: first.At().Or(first.Args), Text: "the other entry is made here"}},
	}
}

func creatorTwice(p *analysis.Pass, entry *model.AccessEntry) *analysis.Finding {
	if !entry.NamesCreator() {
		return nil
	}
	cluster := entry.Cluster
	f := &analysis.Finding{
		Cause: "creator", Severity: analysis.Warning,
		Message: fmt.Sprintf("%q runs Terraform, and so already gets an access entry as the creator of %s; this second one will fail, so keep only one of the two", entry.Principal, cluster),
		Related: []analysis.Note{{At: cluster.CreatorSwitch(), Text: "the creator gets its entry here"}},
	}
	if builtIn := p.EKS.CreatorEntry(cluster); builtIn != nil {
		if p.EKS.IsClusterAdmin(entry) {
			f.Fix = analysis.Unsafe("Turn the creator's own entry off", "another identity that runs Terraform is no longer made an administrator", model.SwitchTo(builtIn.Switch, false))
		}
		return f
	}
	f.IfNew = true
	if cluster.BootstrapsAdmin() == value.Yes && p.IsNew(cluster) {
		return f
	}
	return nil
}

func madeByEKS(p *analysis.Pass, entry *model.AccessEntry) *analysis.Finding {
	for _, group := range p.EKS.ComputeWithRole(entry.Target, entry.Principal) {
		if group.AdmittedByEKS() && p.IsNew(entry) && (outlasts(p, group) || p.EKS.WaitsFor(entry, group)) {
			return &analysis.Finding{
				Cause: "managed", Severity: analysis.Warning, IfNew: true,
				Message: fmt.Sprintf("%q is the role of %s, for which EKS has made an access entry by the time Terraform creates this one, so the apply will fail; drop this entry, or import it", entry.Principal, group),
				Related: []analysis.Note{{At: group.Args, Text: "EKS makes the entry along with this"}},
			}
		}
	}
	return nil
}

// outlasts reports whether a group is there before the apply, and is not deleted ahead of its successor.
func outlasts(p *analysis.Pass, group *model.Compute) bool {
	return !p.IsNew(group) && (group.CreatesBeforeDestroy() || len(group.Replacements(p.Base())) == 0) &&
		len(p.EKS.ClusterReplacements(p.Base(), group.Cluster)) == 0
}
