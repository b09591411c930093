package access

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/awsauth"
	"github.com/ekscheck/ekscheck/internal/nearest"
)

var awsAuthMalformed = &analysis.Rule{
	ID: "aws-auth-malformed", Severity: analysis.Error, Run: checkAWSAuthMalformed,
	Masks: []string{"aws-auth-*", "access-auth-mode", "controller-karpenter-node-access"},
}

const (
	unauthorized = "You must be logged in to the server (Unauthorized)"
	grantsAccess = "the mapping starts to grant access"
)

func checkAWSAuthMalformed(p *analysis.Pass) {
	for _, auth := range p.EKS.AWSAuths() {
		for _, list := range auth.Lists() {
			for _, flaw := range list.Flaws() {
				f := describeFlaw(list, flaw)
				f.Subject, f.At, f.Cause = auth, flaw.At, fmt.Sprintf("%s:%s:%s", flaw.Kind, list.Key, flaw.Name)
				p.Report(f)
			}
		}
		checkDataKeys(p, auth)
	}
	for _, stray := range p.EKS.StrayAWSAuths() {
		p.Report(analysis.Finding{
			Subject: stray, Cause: "namespace", At: stray.Namespace, Severity: analysis.Warning,
			Message: fmt.Sprintf(`aws-auth is in the namespace %q, where EKS does not look for it, so nobody that it maps gets access; move it to "kube-system"`, stray.Namespace),
			Symptom: unauthorized,
			Fix:     analysis.Unsafe(`Move it to "kube-system"`, "its mappings start to grant access", p.EKS.MoveToNamespace(stray, "kube-system")),
		})
	}
}

func describeFlaw(list awsauth.List, flaw awsauth.Flaw) analysis.Finding {
	const refused = "so the nodes or people behind it are refused"
	f := analysis.Finding{Symptom: unauthorized}
	switch flaw.Kind {
	case awsauth.NotText:
		f.Message = "is a list or an object, but a ConfigMap holds only strings, so it is rejected; pass it as YAML text"
		f.Symptom = fmt.Sprintf("element %q: string required", list.Key)
		f.Fix = analysis.Safe("Pass it as text", flaw.Repair)
	case awsauth.Unrendered:
		f.Message = "gets a template with its placeholders still in it, " + refused + "; use .rendered in place of .template"
		f.Fix = analysis.Safe("Use the rendered template", flaw.Repair)
	case awsauth.Unescaped:
		f.Message = fmt.Sprintf("comes from a template whose variable %q Terraform reads as a reference of its own, so the plan will fail; double the $ before it", flaw.Name)
		f.Symptom = "A reference to a resource type must be followed by at least one attribute access"
		f.Fix = analysis.Safe("Leave the variables to the template", flaw.Repair)
	case awsauth.NotYAML:
		f.Message = "is not valid YAML, so none of it is loaded and all that it maps are refused; correct it, or build it with yamlencode"
	case awsauth.NotList:
		f.Message = "is not a list, so none of it is loaded and all that it maps are refused; make each mapping an item of a list"
	case awsauth.NotMapping:
		f.Message = fmt.Sprintf("has an item that is not a mapping, %s; make each item one mapping with %s, username and groups", refused, list.ARNKey())
		f.Fix = analysis.Unsafe("Flatten the list", grantsAccess, flaw.Repair)
	case awsauth.SplitMapping:
		f.Message = fmt.Sprintf("has the fields for %q as separate list items, none of them a whole mapping, %s; make them one item", flaw.Name, refused)
		f.Fix = analysis.Unsafe("Join the fields into one item", grantsAccess, flaw.Repair)
	case awsauth.NoARN:
		f.Message = fmt.Sprintf("has an item with no %q, which is skipped, %s; name the principal under exactly that key", list.ARNKey(), refused)
		f.Fix = analysis.Unsafe(fmt.Sprintf("Rename the key to %q", list.ARNKey()), grantsAccess, flaw.Repair)
	case awsauth.ScalarGroups:
		f.Message = fmt.Sprintf("gives %q its groups as a string, which cannot be loaded, %s; write a list", flaw.Name, refused)
		f.Fix = analysis.Unsafe("Put the group in a list", grantsAccess, flaw.Repair)
	}
	f.Message = list.Key + " of aws-auth " + f.Message
	return f
}

func checkDataKeys(p *analysis.Pass, auth *model.AWSAuth) {
	for _, entry := range auth.Data.Entries() {
		key, _ := entry.Key.Text()
		right, misspelt := meantKey(key)
		if !misspelt {
			continue
		}
		p.Report(analysis.Finding{
			Subject: auth, Cause: "key:" + key, At: entry.Value, Severity: analysis.Warning,
			Message: fmt.Sprintf("aws-auth has the key %q, which EKS does not read, so nobody under it gets access; name it %q", entry.Key, right),
			Symptom: unauthorized,
			Fix:     analysis.Unsafe(fmt.Sprintf("Rename the key to %q", right), "its mappings start to grant access", awsauth.RenameKey(auth.Data, key, right)),
		})
	}
}

// meantKey returns the key of which another is a near miss, such as mapRole or map_roles.
func meantKey(key string) (string, bool) {
	for _, known := range awsauth.Keys {
		if nearest.Within(1, key, known) || strings.EqualFold(strings.NewReplacer("_", "", "-", "").Replace(key), known) {
			return known, key != known
		}
	}
	return "", false
}
