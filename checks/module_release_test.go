package checks

import "testing"

func TestAFaultOfAModulesReleaseIsOldWhicheverCallReachesIt(t *testing.T) {
	const registry = `
module "vpc" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "3.19.0"
}
module "role" {
  source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
  version = "~> 6.0"
}
module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 19.0"
}
`
	call := func(name string) string {
		return "variable \"v\" {}\nmodule \"" + name + "\" {\n  source = \"./lib\"\n}\n"
	}
	base := files("main.tf", call("a"), "lib/main.tf", registry, "dev.tfvars", "v = 1")
	for change, test := range map[string]struct {
		head    []string
		wantNew int
	}{
		"the caller is renamed":   {[]string{"main.tf", call("b"), "lib/main.tf", registry, "dev.tfvars", "v = 1"}, 0},
		"an environment is added": {[]string{"main.tf", call("a"), "lib/main.tf", registry, "dev.tfvars", "v = 1", "prod.tfvars", "v = 2"}, 0},
		"the blocks are copied":   {[]string{"main.tf", call("a") + registry, "lib/main.tf", registry, "dev.tfvars", "v = 1"}, 3},
	} {
		report, err := Run(t.Context(), base, files(test.head...), Options{Rules: []string{"module-provider-conflict", "module-submodule-missing"}})
		if err != nil {
			t.Fatal(err)
		}
		if len(report.Findings) != test.wantNew || len(report.Existing) != 3 {
			t.Errorf("%s: new %+v, existing %+v", change, report.Findings, report.Existing)
		}
	}
}
