package facts

import (
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/internal/versions"
)

func TestResolve(t *testing.T) {
	m := ParseModule("a/b/c", "tag\t.\t\t1.9.0\t1.9.0\t2025-01-01\ntag\t.\t\t2.0.0\t2.0.0\t2025-01-02\ntag\t.\t\t2.1.0\t-\t2025-01-03\n")
	for constraint, want := range map[string]string{
		"": "2.1.0 past", "~> 2.0": "2.1.0 past", "~> 2.1.0": "2.1.0 past", "2.7.0": "2.1.0 past", ">= 2.7": "2.1.0 past",
		"2.1.0": "2.1.0", "~> 1.0": "1.9.0", "< 2.1": "2.0.0", "!= 2.1.0": "2.0.0 past",
		"~> 3.0": "", "1.10.0": "", "2.0.5": "", "0.1.0": "", "> 2, < 1": "",
	} {
		got := ""
		if release, ok := m.Resolve(versions.MustParseRange(constraint)); ok {
			got = release.Version.String()
			if release.PastFacts {
				got += " past"
			}
		}
		if got != want {
			t.Errorf("%q resolves to %q, want %q", constraint, got, want)
		}
	}
	if Module("someone/else/aws") != nil {
		t.Error("an unknown module has facts")
	}
}

func TestFirstAndLastRelease(t *testing.T) {
	eks, iam := Module(EKS), Module(IAM)
	expect := func(first, last string) func(Span, bool) {
		return func(span Span, ok bool) {
			t.Helper()
			if !ok || first != "" && span.First != versions.MustParse(first) || last != "" && span.Last != versions.MustParse(last) {
				t.Errorf("got %v %v, want %q to %q", span, ok, first, last)
			}
		}
	}
	expect("20.18", "20.37.2")(eks.EverInput("", "bootstrap_self_managed_addons"))
	expect("20.21", "20.37.2")(eks.EverInput("", "cluster_upgrade_policy"))
	expect("20.27", "20.37.2")(eks.EverInput("", "cluster_zonal_shift_config"))
	expect("20.31", "20.37.2")(eks.EverInput("", "cluster_compute_config"))
	expect("20.36", "20.37.2")(eks.EverInput("", "cluster_force_update_version"))
	expect("20.31", "20.31.3")(eks.EverInput("", "enable_node_custom_tags_permissions"))
	expect("21.1", "")(eks.EverInput("", "deletion_protection"))
	expect("21.3", "")(eks.EverInput("", "create_auto_mode_iam_resources"))
	expect("21.4", "")(eks.EverInput("", "kms_key_rotation_period_in_days"))
	expect("21.10", "")(eks.EverInput("", "control_plane_scaling_config"))
	expect("18.31", eks.Newest().Version.String())(eks.EverOutput("", "cluster_name"))
	expect("18.0", "19.21")(eks.EverKey("", "cluster_addons", "resolve_conflicts"))
	expect("18.31", "")(eks.EverSubmodule("modules/karpenter"))
	expect("20.31", "")(eks.EverSubmodule("modules/hybrid-node-role"))
	expect("21.13", "")(eks.EverSubmodule("modules/capability"))
	expect("20.0", "20.37.2")(eks.EverSubmodule("modules/aws-auth/"))
	expect("", "17.24")(eks.EverSubmodule("modules/node_groups"))
	expect("4.12", "5.60")(iam.EverSubmodule("modules/iam-role-for-service-accounts-eks"))
	expect("6.0", "")(iam.EverSubmodule("modules/iam-role-for-service-accounts"))
	expect("6.3", "")(Module(VPC).EverSubmodule("modules/flow-log"))
	if _, ok := eks.EverInput("", "cluster_nam"); ok {
		t.Error("a prefix of a name was found")
	}
}

func TestRequirements(t *testing.T) {
	for _, c := range []struct{ pkg, release, provider, want string }{
		{EKS, "18.1", "aws", ">= 3.72"},
		{EKS, "19.17", "aws", ">= 4.57"},
		{EKS, "20.5.2", "aws", ">= 5.38"},
		{EKS, "20.5.3", "aws", ">= 5.40"},
		{EKS, "20.37.0", "aws", ">= 5.95"},
		{EKS, "20.37.1", "aws", ">= 5.95, < 6.0.0"},
		{EKS, "21.3.2", "aws", ">= 6.15"},
		{EKS, "21.19", "aws", ">= 6.28"},
		{EKS, "21.19", "helm", ""},
		{VPC, "6.0.0", "aws", ">= 5.79"},
		{VPC, "6.0.1", "aws", ">= 6.0"},
		{BlueprintsAddons, "1.21.1", "helm", ">= 2.9, < 3.0"},
		{BlueprintsAddons, "1.24", "helm", ">= 3.0"},
	} {
		if got := at(t, c.pkg, c.release, "").Requires(c.provider).String(); got != c.want {
			t.Errorf("%s %s needs %s %q, want %q", c.pkg, c.release, c.provider, got, c.want)
		}
	}
	if got := at(t, EKS, "20.8.3", "").RequiresTerraform().String(); got != ">= 1.3.2" {
		t.Errorf("Terraform %q", got)
	}
	if got := at(t, EKS, "20.37.2", "modules/aws-auth").Providers(); !slices.Equal(got, []string{"kubernetes"}) {
		t.Errorf("aws-auth needs %v", got)
	}
}

func TestEntryKeyDefaults(t *testing.T) {
	for _, c := range []struct{ release, input, key, want string }{
		{"20.37.2", "eks_managed_node_groups", "max_size", "3"},
		{"20.37.2", "eks_managed_node_groups", "subnet_ids", ""},
		{"20.37.2", "eks_managed_node_groups", "use_latest_ami_release_version", "false"},
		{"20.37.2", "eks_managed_node_group_defaults", "iam_role_additional_policies", "{}"},
		{"20.37.2", "eks_managed_node_group_defaults", "name", "unread"},
		{"20.37.2", "cluster_addons", "before_compute", "false"},
		{"20.37.2", "access_entries", "policy_associations", "{}"},
		{"20.37.2", "access_entries", "association_policy_arn", "unread"},
		{"21.19", "eks_managed_node_groups", "use_latest_ami_release_version", "true"},
		{"21.19", "eks_managed_node_groups", "ami_type", `"AL2023_x86_64_STANDARD"`},
		{"21.19", "eks_managed_node_groups", "platform", "unread"},
		{"21.19", "addons", "most_recent", "true"},
	} {
		got := "unread"
		if key, ok := at(t, EKS, c.release, "").EntryKey(c.input, c.key); ok {
			got = key.Default
		}
		if got != c.want {
			t.Errorf("%s %s.%s: %q, want %q", c.release, c.input, c.key, got, c.want)
		}
	}
}

func TestZeroInterfaceHasNothing(t *testing.T) {
	var i Interface
	if hasInput(i, "name") || len(i.Outputs()) > 0 || !i.Requires("aws").Unconstrained() || i.InputSuccessor("cluster_name").Name != "" {
		t.Error("the zero Interface has facts")
	}
}

func BenchmarkFirstLookup(b *testing.B) {
	wanted := versions.MustParseRange("~> 20.0")
	for b.Loop() {
		release, _ := ParseModule(EKS, string(read("data/modules/terraform-aws-modules_eks_aws.tsv"))).Resolve(wanted)
		root, _ := release.At("")
		root.Input("cluster_name")
	}
}

func BenchmarkInput(b *testing.B) {
	root, _ := Module(EKS).Newest().At("")
	for b.Loop() {
		root.Input("kubernetes_version")
	}
}
