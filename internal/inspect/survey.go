package inspect

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// survey records what the job looked at, and what it could not see.
func (v *visit) survey() {
	for _, file := range slices.Backward(v.job.Env.Files) {
		v.Files = append(v.Files, file.Path)
	}
	v.Unseen = slices.Clone(v.job.Env.Unread)
	seen := map[*terraform.Module]bool{}
	for _, m := range v.head.Config.Modules() {
		if !seen[m.Code] {
			seen[m.Code] = true
			v.Unseen = append(v.Unseen, m.Code.Refused...)
			for _, file := range m.Code.Files {
				v.Files = append(v.Files, file.Path)
			}
		}
	}
	for _, cluster := range v.head.Clusters() {
		v.Clusters = append(v.Clusters, cluster.Address)
	}
	for _, call := range v.head.Config.Calls() {
		if v.head.CallOf(call) == nil && v.matters(call) {
			reason := "the code of " + call.Name() + " is neither in the repository nor a release that ekscheck knows"
			v.Unseen = append(v.Unseen, terraform.Skip{Path: call.Block.Range().Filename, Reason: reason})
		}
	}
}

var namesEKS = lazy.Regexp(`(?i)(^|[^a-z])eks([^a-z]|$)`)

// matters reports whether a module that cannot be read is likely to build a cluster or to work on one.
// A folder of the repository always matters: its owners expect it to be checked.
func (v *visit) matters(call *eval.Object) bool {
	if namesEKS().MatchString(call.Source.Text) || call.Source.Dir != "" && v.job.Tree.Module(call.Source.Dir) == nil {
		return true
	}
	return slices.ContainsFunc(v.head.Clusters(), func(c *model.Cluster) bool {
		return slices.ContainsFunc(call.Args.Mentions(), func(ref value.Ref) bool {
			return ref.Target == c.Object && !strings.Contains(ref.Attr(), "security_group")
		})
	})
}
