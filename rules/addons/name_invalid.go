package addons

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var nameInvalid = &analysis.Rule{
	ID: "addon-name-invalid", Severity: analysis.Error, Run: checkNames,
	Masks: []string{"addon-*", "storage-*", "irsa-*", "pod-identity-*", "cluster-cni-missing", "network-webhook-port-blocked"},
}

func checkNames(p *analysis.Pass) {
	for _, addon := range p.EKS.Addons() {
		meant, misspelt := meantName(addon.Name)
		if !misspelt {
			continue
		}
		f := analysis.Finding{
			Subject: addon, At: addon.Name,
			Message: fmt.Sprintf("EKS has no add-on called %q, so Terraform will fail to install it; its name is %q", addon.Name, meant),
			Symptom: "reading EKS Add-On version info: empty result",
		}
		isThere := func(other *model.Addon) bool {
			return other.Is(addon.Target) != value.No && other.Name.Is(meant) == value.Yes
		}
		if !slices.ContainsFunc(p.EKS.Addons(), isThere) {
			f.Fix = analysis.Safe(fmt.Sprintf("Call the add-on %q", meant), addon.Rename(meant))
		}
		p.Report(f)
	}
}

// meantName returns the listed name of which an unlisted one is another spelling.
func meantName(name value.Value) (string, bool) {
	text, known := name.Text()
	if _, listed := facts.Addons()[text]; listed || !known {
		return "", false
	}
	for listed := range facts.Addons() {
		if stem(listed) == stem(text) {
			return listed, true
		}
	}
	return "", false
}

var (
	separators = strings.NewReplacer("-", "", "_", "")
	affixes    = lazy.Regexp(`^(enable|amazon|aws|eks)+|(driver|agent)$`)
)

// stem drops the parts of a name that people add or leave off. Edit distance would not do: ebs, efs and fsx are neighbours.
func stem(name string) string {
	return affixes().ReplaceAllString(separators.Replace(strings.ToLower(name)), "")
}
