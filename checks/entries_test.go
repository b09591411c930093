package checks

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWrittenEntriesOfAModuleAreFindingsOfTheirOwn(t *testing.T) {
	const entry = `{ resolve_conflicts_on_create = "PRESERVE" }`
	for addons, want := range map[string][]string{
		"{\ncoredns = " + entry + "\n\"kube-proxy\" = " + entry + "\n}":     {`module.eks.aws_eks_addon.this["coredns"]`, `module.eks.aws_eks_addon.this["kube-proxy"]`},
		`{ for name in ["coredns", "kube-proxy"] : name => ` + entry + ` }`: {"module.eks.aws_eks_addon.this"},
	} {
		head := files("main.tf", "module \"eks\" {\nsource = \"terraform-aws-modules/eks/aws\"\nversion = \"~> 21.0\"\naddons = "+addons+"\n}\n")
		report, err := Run(t.Context(), nil, head, Options{Rules: []string{"addon-preserve-on-create"}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range report.Findings {
			got = append(got, f.Address)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
