package checks

import "testing"

func TestAFileThatStopsParsingMakesNoOldFaultNew(t *testing.T) {
	const code = `
module "role" {
  source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
  version = "5.60.0"
  oidc_providers = {
    main = { provider_arn = var.oidc, namespace_service_accounts = ["app:web"] }
  }
}
resource "kubernetes_service_account_v1" "web" {
  metadata {
    name        = "${local.prefix}-web"
    namespace   = "app"
    annotations = { "eks.amazonaws.com/role-arn" = module.role.iam_role_arn }
  }
}
variable "oidc" {}
`
	base := files("main.tf", code, "locals.tf", `locals { prefix = "shop" }`)
	head := files("main.tf", code, "locals.tf", `locals { prefix = "shop"`)
	report, err := Run(t.Context(), base, head, Options{Rules: []string{"irsa-subject-mismatch", "syntax-error"}})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Findings) != 1 || report.Findings[0].Rule != "syntax-error" || len(report.Existing) != 1 {
		t.Errorf("want a new syntax error and an old mismatch, got new %+v, existing %+v", report.Findings, report.Existing)
	}
}
