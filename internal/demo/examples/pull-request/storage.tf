resource "aws_eks_addon" "ebs" {
  cluster_name = aws_eks_cluster.shop.name
  addon_name   = "aws-ebs-csi-driver"

  depends_on = [aws_eks_node_group.general]
}
