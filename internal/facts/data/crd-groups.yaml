as_of: 2026-08-01
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/manifest.md
facts:
  cert-manager.io: [cert-manager]
  karpenter.sh: [karpenter, karpenter-crd]
  karpenter.k8s.aws: [karpenter, karpenter-crd]
  external-secrets.io: [external-secrets]
  argoproj.io: [argo-cd]
  monitoring.coreos.com: [kube-prometheus-stack, prometheus-operator-crds]
  keda.sh: [keda]
  elbv2.k8s.aws: [aws-load-balancer-controller]
