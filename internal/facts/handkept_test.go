package facts

import (
	"slices"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/internal/versions"
)

func TestSupportOn(t *testing.T) {
	lastDay := time.Date(2026, 7, 23, 23, 0, 0, 0, time.UTC)
	nextDay := lastDay.Add(time.Hour)
	for _, c := range []struct {
		version string
		today   time.Time
		want    Support
	}{
		{"1.30", lastDay, SupportExtended},
		{"1.30", nextDay, SupportEnded},
		{"1.21", lastDay, SupportEnded},
		{"1.24", lastDay.AddDate(-3, 0, 0), SupportUnknown},
		{"1.34.2", lastDay, SupportStandard},
		{"1.99", lastDay, SupportUnknown},
	} {
		if got := SupportOn(versions.MustParse(c.version), c.today); got != c.want {
			t.Errorf("%s on %s: %d, want %d", c.version, c.today, got, c.want)
		}
	}
	if got := OldestSupported(nextDay); got != versions.MustParse("1.31") {
		t.Errorf("the oldest supported is %s", got)
	}
}

func TestInputsOfVersion20WithNoSuccessor(t *testing.T) {
	v21 := at(t, EKS, "21.19", "")
	var lost []string
	for _, input := range at(t, EKS, "20.37.2", "").Inputs() {
		if !hasInput(v21, input.Name) && v21.InputSuccessor(input.Name).Name == "" {
			lost = append(lost, input.Name)
		}
	}
	want := []string{
		"bootstrap_self_managed_addons", "eks_managed_node_group_defaults", "enable_efa_support",
		"enable_security_groups_for_pods", "fargate_profile_defaults", "self_managed_node_group_defaults",
	}
	if !slices.Equal(lost, want) {
		t.Errorf("got %v", lost)
	}
}

func TestSuccessors(t *testing.T) {
	for release, want := range map[string]string{"17.24": "", "20.0": "create_cluster_security_group", "21.0": "create_security_group"} {
		if got := at(t, EKS, release, "").InputSuccessor("cluster_create_security_group"); got.Name != want || got.Note != "" {
			t.Errorf("in %s: %+v, want %q", release, got, want)
		}
	}
	role := at(t, IAM, "6.0", "modules/iam-role-for-service-accounts")
	if got := role.InputSuccessor("role_name"); got.Name != "name" || got.Note == "" || got.Also["use_name_prefix"] != "false" {
		t.Errorf("role_name: %+v", got)
	}
	if got, _ := role.OutputSuccessor("iam_role_arn"); got != "arn" {
		t.Errorf("iam_role_arn: %q", got)
	}
	if got, _ := Module(IAM).SubmoduleSuccessor("modules/iam-eks-role"); got != "modules/iam-role-for-service-accounts" {
		t.Errorf("iam-eks-role: %q", got)
	}
}

func TestIgnoredKeyDependsOnTheRelease(t *testing.T) {
	for _, c := range []struct {
		release, input, key string
		want                []string
	}{
		{"20.0", "eks_managed_node_groups", "version", []string{"cluster_version"}},
		{"21.0", "eks_managed_node_groups", "version", []string{"kubernetes_version"}},
		{"20.0", "eks_managed_node_groups", "cluster_version", nil},
		{"20.0", "self_managed_node_groups", "instance_type", nil},
		{"19.0", "cluster_addons", "resolve_conflicts", nil},
		{"20.0", "cluster_addons", "resolve_conflicts", []string{"resolve_conflicts_on_create", "resolve_conflicts_on_update"}},
	} {
		if got, ok := at(t, EKS, c.release, "").IgnoredKey(c.input, c.key); ok != (c.want != nil) || !slices.Equal(got.Meant, c.want) {
			t.Errorf("%s %s.%s: %v, want %v", c.release, c.input, c.key, got.Meant, c.want)
		}
	}
}

func TestCeiling(t *testing.T) {
	for _, c := range []struct{ release, subdir, want string }{
		{"20.37.0", "", "6.0"}, {"20.37.1", "", ""}, {"19.21", "modules/karpenter", ""},
	} {
		if got, _ := at(t, EKS, c.release, c.subdir).Ceiling("aws"); got.Below != c.want {
			t.Errorf("%s %s: %q, want %q", c.release, c.subdir, got.Below, c.want)
		}
	}
}

func TestAddonFor(t *testing.T) {
	got, _ := AddonFor("coredns", versions.MustParse("1.32"))
	if got.Build != "v1.11.4-eksbuild.2" || got.NewestLine.Minor() != 11 {
		t.Errorf("got %+v", got)
	}
	if _, ok := AddonFor("coredns", versions.MustParse("1.30")); ok {
		t.Error("1.30 has a build")
	}
}

func TestRemovedAPIs(t *testing.T) {
	if api, _ := RemovedKind("storage.k8s.io/v1beta1", "CSIStorageCapacity"); api.GoneIn.Minor() != 27 || !api.SameFields {
		t.Errorf("CSIStorageCapacity: %+v", api)
	}
	if api, _ := RemovedType("kubernetes_cron_job"); api.SuccessorType != "kubernetes_cron_job_v1" {
		t.Errorf("kubernetes_cron_job: %+v", api)
	}
	if _, ok := RemovedType("kubernetes_ingress_class"); ok {
		t.Error("kubernetes_ingress_class counts as removed")
	}
}
