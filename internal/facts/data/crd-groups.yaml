as_of: 2026-08-01
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/resources/manifest.md
facts:
  cert-manager.io: [cert-manager]
  karpenter.sh: [karpenter, karpenter-crd]
  karpenter.k8s.aws: [karpenter, karpenter-crd]
  external-secrets.io: [external-secrets]
  # Rollouts, Workflows and Events share this group, so it is listed kind by kind.
  Application.argoproj.io: [argo-cd]
  ApplicationSet.argoproj.io: [argo-cd]
  AppProject.argoproj.io: [argo-cd]
  monitoring.coreos.com: [kube-prometheus-stack, prometheus-operator-crds]
  keda.sh: [keda]
  elbv2.k8s.aws: [aws-load-balancer-controller]
