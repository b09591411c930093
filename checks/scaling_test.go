package checks

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

const scalingCluster = `
resource "aws_eks_cluster" "main" {
  name     = "shop"
  role_arn = "arn:aws:iam::111122223333:role/cluster"
  vpc_config { subnet_ids = ["subnet-0a", "subnet-0b"] }
}
resource "aws_iam_openid_connect_provider" "main" {
  url            = aws_eks_cluster.main.identity[0].oidc[0].issuer
  client_id_list = ["sts.amazonaws.com"]
}
provider "kubernetes" {
  host  = aws_eks_cluster.main.endpoint
  token = "token"
}
`

// scalingTeam is what one team adds to a cluster: a role, its account, a workload, a release, nodes and access.
const scalingTeam = `
resource "aws_iam_role" "NAME" {
  name = "NAME"
  assume_role_policy = jsonencode({ Statement = [{
    Effect    = "Allow"
    Action    = "sts:AssumeRoleWithWebIdentity"
    Principal = { Federated = aws_iam_openid_connect_provider.main.arn }
    Condition = { StringEquals = { "${aws_iam_openid_connect_provider.main.url}:sub" = "system:serviceaccount:default:NAME" } }
  }] })
}
resource "aws_iam_role_policy_attachment" "NAME" {
  role       = aws_iam_role.NAME.name
  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
}
resource "kubernetes_service_account_v1" "NAME" {
  metadata {
    name        = "NAME"
    annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.NAME.arn }
  }
}
resource "kubernetes_pod_v1" "NAME" {
  metadata { name = "NAME" }
  spec { service_account_name = kubernetes_service_account_v1.NAME.metadata[0].name }
}
resource "helm_release" "NAME" {
  name       = "NAME"
  repository = "https://charts.example.com"
  chart      = "app"
  values     = [yamlencode({ replicas = 2 })]
}
resource "aws_eks_node_group" "NAME" {
  cluster_name  = aws_eks_cluster.main.name
  node_role_arn = "arn:aws:iam::111122223333:role/nodes"
  subnet_ids    = ["subnet-0a"]
  scaling_config {
    min_size     = 1
    desired_size = 1
    max_size     = 2
  }
}
`

func scalingTree(roots, teams int) fstest.MapFS {
	tree := fstest.MapFS{}
	for root := range roots {
		tree[fmt.Sprintf("root%d/cluster.tf", root)] = &fstest.MapFile{Data: []byte(scalingCluster)}
		for team := range teams {
			name := fmt.Sprint("team", team)
			tree[fmt.Sprintf("root%d/%s.tf", root, name)] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(scalingTeam, "NAME", name))}
		}
	}
	return tree
}

// BenchmarkScaling shows what ten times the roots, and ten times the resources in one root, cost. Run it with -cpu 1.
func BenchmarkScaling(b *testing.B) {
	check := func(roots, teams int) func() error {
		tree := scalingTree(roots, teams)
		return func() error {
			report, err := Run(b.Context(), nil, tree, Options{Today: time.Now()})
			if err == nil && (report.Clusters != roots || len(report.NotChecked) > 0) {
				return fmt.Errorf("not all was checked: %+v", report)
			}
			return err
		}
	}
	b.Run("20-to-200-roots", func(b *testing.B) { takeTurns(b, turn{"small", check(20, 2)}, turn{"large", check(200, 2)}) })
	b.Run("300-to-3000-resources", func(b *testing.B) { takeTurns(b, turn{"small", check(1, 50)}, turn{"large", check(1, 500)}) })
}
