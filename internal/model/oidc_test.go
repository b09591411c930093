package model_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

func TestOIDCProviders(t *testing.T) {
	m := model.New(evaltest.Load(t, `
resource "aws_eks_cluster" "raw" { name = "raw" }
module "new" {
  source  = "terraform-aws-modules/eks/aws"
  version = "21.0.0"
  name    = "new"
}
module "old" {
  source       = "terraform-aws-modules/eks/aws"
  version      = "17.24.0"
  cluster_name = "old"
}
data "tls_certificate" "raw" { url = aws_eks_cluster.raw.identity[0].oidc[0].issuer }
resource "aws_iam_openid_connect_provider" "raw" {
  url            = data.tls_certificate.raw.url
  client_id_list = ["other"]
}
resource "aws_iam_openid_connect_provider" "github" {
  url            = "https://token.actions.githubusercontent.com"
  client_id_list = ["sts.amazonaws.com"]
}
module "provider" {
  source  = "terraform-aws-modules/iam/aws//modules/iam-oidc-provider"
  version = "6.2.0"
  url     = module.old.cluster_oidc_issuer_url
}
data "aws_eks_cluster" "far" { name = "far" }
data "aws_iam_openid_connect_provider" "far" { url = data.aws_eks_cluster.far.identity[0].oidc[0].issuer }
`))
	var got []string
	for _, p := range m.OIDCProviders() {
		cluster := "none"
		if p.Cluster != nil {
			cluster = p.Cluster.Name.String()
		}
		got = append(got, fmt.Sprintf("%s cluster=%s eks=%t sts=%t", p.Object.Address(), cluster, p.EKS, p.ClientIDs.Has(model.STSAudience) == value.Yes))
		if m.OIDCProviderOf(p.ARN) != p {
			t.Errorf("%s is not found by its ARN", p.Address)
		}
	}
	slices.Sort(got)
	want := []string{
		"aws_iam_openid_connect_provider.github cluster=none eks=false sts=true",
		"aws_iam_openid_connect_provider.raw cluster=raw eks=true sts=false",
		"data.aws_iam_openid_connect_provider.far cluster=none eks=true sts=false",
		"module.new cluster=new eks=true sts=true",
		"module.provider cluster=old eks=true sts=true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
