package checks

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const clusterModule = `variable "minor" {}

resource "aws_eks_cluster" "main" {
  name    = "orders"
  version = var.minor
}
`

func unitWithMinor(minor string) string {
	return "terraform {\n  source = \"../../modules/eks\"\n}\n\ninputs = {\n  minor = \"" + minor + "\"\n}\n"
}

func TestAOneLineChangeIsReportedOnThatLineForTheEnvironmentsThatItBreaks(t *testing.T) {
	type shown struct {
		Rule, Path   string
		Line         int
		Root         string
		Environments []string
	}
	const caller = "variable \"minor\" {}\n\nmodule \"eks\" {\n  source = \"../modules/eks\"\n  minor  = var.minor\n}\n"
	varFiles := []string{
		"modules/eks/main.tf", clusterModule, "app/main.tf", caller,
		"app/envs/dev.tfvars", "minor = \"1.35\"\n", "app/envs/prod.tfvars", "# Production.\nminor = \"1.34\"\n",
	}
	units := []string{
		"modules/eks/main.tf", clusterModule,
		"live/dev/terragrunt.hcl", unitWithMinor("1.35"), "live/prod/terragrunt.hcl", unitWithMinor("1.34"),
	}
	for name, test := range map[string]struct {
		base           []string
		path, from, to string
		want           shown
	}{
		"var file": {
			varFiles, "app/envs/prod.tfvars", "1.34", "1.36",
			shown{"change-version-step", "app/envs/prod.tfvars", 2, "app", []string{"prod"}},
		},
		"Terragrunt input": {
			units, "live/prod/terragrunt.hcl", "1.34", "1.36",
			shown{"change-version-step", "live/prod/terragrunt.hcl", 6, "modules/eks", []string{"live/prod"}},
		},
		"shared module, for one environment": {
			varFiles, "modules/eks/main.tf", "var.minor", `"1.36"`,
			shown{"change-version-step", "modules/eks/main.tf", 5, "app", []string{"prod"}},
		},
		"shared module, for all": {
			units, "modules/eks/main.tf", "orders", "shop",
			shown{"change-cluster-replaced", "modules/eks/main.tf", 4, "modules/eks", []string{"live/dev", "live/prod"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			head := slices.Clone(test.base)
			content := slices.Index(head, test.path) + 1
			head[content] = strings.Replace(head[content], test.from, test.to, 1)
			report, err := Run(t.Context(), files(test.base...), files(head...), Options{Rules: []string{"change-*"}, Today: time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)})
			if err != nil {
				t.Fatal(err)
			}
			var got []shown
			for _, f := range report.Findings {
				got = append(got, shown{f.Rule, f.Path, f.StartLine, f.Root, f.Environments})
			}
			if diff := cmp.Diff([]shown{test.want}, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
