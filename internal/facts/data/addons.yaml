as_of: 2026-07-01
sources:
  - https://docs.aws.amazon.com/eks/latest/userguide/workloads-add-ons-available-eks.html
  - https://docs.aws.amazon.com/eks/latest/userguide/community-addons.html
facts:
  vpc-cni: {}
  coredns: {needs_nodes: true}
  kube-proxy: {}
  eks-pod-identity-agent: {}
  eks-node-monitoring-agent: {}
  aws-ebs-csi-driver: {needs_nodes: true}
  aws-efs-csi-driver: {needs_nodes: true}
  aws-fsx-csi-driver: {}
  aws-mountpoint-s3-csi-driver: {}
  aws-guardduty-agent: {}
  amazon-cloudwatch-observability: {needs_nodes: true}
  snapshot-controller: {needs_nodes: true}
  metrics-server: {needs_nodes: true}
  cert-manager: {}
