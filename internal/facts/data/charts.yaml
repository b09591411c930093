as_of: 2026-08-01
sources:
  - https://github.com/aws/eks-charts/tree/master/stable/aws-load-balancer-controller
  - https://github.com/aws/karpenter-provider-aws/tree/v1.14.1/charts/karpenter
  - https://github.com/aws/karpenter-provider-aws/blob/main/website/content/en/preview/upgrading/compatibility.md
  - https://github.com/kubernetes/autoscaler/tree/master/cluster-autoscaler/charts/cluster-autoscaler
  - https://github.com/kubernetes-sigs/external-dns/tree/master/charts/external-dns
  - https://github.com/cert-manager/cert-manager/tree/master/deploy/charts/cert-manager
  - https://github.com/external-secrets/external-secrets/tree/main/deploy/charts/external-secrets
  - https://github.com/kubernetes-sigs/aws-ebs-csi-driver/tree/master/charts/aws-ebs-csi-driver
  - https://github.com/kubernetes-sigs/aws-efs-csi-driver/tree/master/charts/aws-efs-csi-driver
  - https://github.com/vmware-tanzu/helm-charts/tree/main/charts/velero
  - https://github.com/kubernetes-sigs/metrics-server/tree/master/charts/metrics-server
facts:
  aws-load-balancer-controller:
    repository: aws.github.io/eks-charts
    newest: 3.5.0
    account: {path: serviceAccount}
    service: {made: true}
    cluster_name: [{key: clusterName}]
    region: region
    image_tag: image.tag
    permissions:
      action: elasticloadbalancing:RegisterTargets
      required: true
      flags: [load_balancer_controller, aws_lb_controller, load_balancer_controller_targetgroup_binding_only, aws_lb_controller_targetgroup_binding_only]
      later:
        - since: "2.9"
          action: elasticloadbalancing:DescribeListenerAttributes
          beside: elasticloadbalancing:CreateLoadBalancer
          flags: [load_balancer_controller, aws_lb_controller]
          modules:
            terraform-aws-modules/iam/aws: "5.46"
            terraform-aws-modules/eks-pod-identity/aws: "1.5"
            aws-ia/eks-blueprints-addons/aws: "1.17"
  karpenter:
    repository: public.ecr.aws/karpenter
    newest: 1.14.1
    former: {charts.karpenter.sh: 0.16.3}
    account: {path: serviceAccount, also_annotated_by: additionalAnnotations}
    service: {made: true}
    cluster_name:
      - {key: clusterName, versions: "< 0.19"}
      - {key: settings.aws.clusterName, versions: ">= 0.19, < 0.33"}
      - {key: settings.clusterName, versions: ">= 0.32"}
    image_tag: controller.image.tag
    permissions:
      action: ec2:CreateFleet
      required: true
      flags: [karpenter_controller]
      later:
        - since: "1.0"
          action: ec2:CreateTags
          switch: enable_v1_permissions
          modules: {terraform-aws-modules/eks/aws: "21.0"}
        - since: "1.7"
          action: iam:ListInstanceProfiles
          beside: ec2:CreateFleet
          minor: true
          flags: [karpenter_controller]
          modules:
            terraform-aws-modules/eks/aws: "21.2"
            aws-ia/eks-blueprints-addons/aws: "1.23"
    oldest_for: {"1.29": "0.34", "1.30": "0.37", "1.31": "1.0.5", "1.32": "1.2", "1.33": "1.5", "1.34": "1.6", "1.35": "1.9", "1.36": "1.13"}
    groups: [karpenter.sh, karpenter.k8s.aws]
    unserved:
      - {kinds: [Provisioner, AWSNodeTemplate], versions: ">= 0.33"}
      - {kinds: &karpenter [NodePool, EC2NodeClass], versions: "< 0.32"}
      - {kinds: *karpenter, api: v1beta1, versions: ">= 1.1"}
      - {kinds: *karpenter, api: v1, versions: "< 0.33"}
      - {kinds: *karpenter, api: v1, versions: "0.37.0"}
  cluster-autoscaler:
    repository: kubernetes.github.io/autoscaler
    newest: 9.59.0
    account: {path: rbac.serviceAccount, switch: rbac.create, base: aws-cluster-autoscaler}
    service: {made: true, switch: service.create}
    cluster_name: [{key: autoDiscovery.clusterName}]
    region: awsRegion
    image_tag: image.tag
    permissions: {action: "autoscaling:SetDesiredCapacity", required: true, flags: [cluster_autoscaler]}
    images:
      - {chart: 9.0.0, image: "1.18"}
      - {chart: 9.5.0, image: "1.20"}
      - {chart: 9.10.0, image: "1.21"}
      - {chart: 9.14.0, image: "1.23"}
      - {chart: 9.25.0, image: "1.24"}
      - {chart: 9.28.0, image: "1.26"}
      - {chart: 9.29.0, image: "1.27"}
      - {chart: 9.34.0, image: "1.28"}
      - {chart: 9.35.0, image: "1.29"}
      - {chart: 9.37.0, image: "1.30"}
      - {chart: 9.38.0, image: "1.31"}
      - {chart: 9.45.0, image: "1.32"}
      - {chart: 9.47.0, image: "1.33"}
      - {chart: 9.52.0, image: "1.34"}
      - {chart: 9.55.1, image: "1.35"}
  external-dns:
    repository: kubernetes-sigs.github.io/external-dns
    newest: 1.21.1
    account: {path: serviceAccount}
    service: {made: true, switch: service.enabled}
    permissions: {action: "route53:ChangeResourceRecordSets", flags: [external_dns]}
  cert-manager:
    repository: charts.jetstack.io
    newest: 1.15.0 # The last release that changed what is checked.
    account: {path: serviceAccount, namespace: namespace}
    service: {made: true}
  external-secrets:
    repository: charts.external-secrets.io
    newest: 2.9.0
    account: {path: serviceAccount}
    service: {made: true}
    groups: [external-secrets.io]
    unserved:
      - {kinds: &secrets [SecretStore, ClusterSecretStore, ExternalSecret], api: v1alpha1, versions: ">= 0.16"}
      - {kinds: *secrets, api: v1beta1, versions: ">= 0.17", successor: v1}
      - {kinds: *secrets, api: v1, versions: "< 0.16"}
  aws-ebs-csi-driver:
    repository: kubernetes-sigs.github.io/aws-ebs-csi-driver
    newest: 2.64.0
    account: {path: controller.serviceAccount, since: "2.0", before: serviceAccount.controller, name: ebs-csi-controller-sa}
    permissions: {action: "ec2:CreateVolume", required: true, flags: [ebs_csi, aws_ebs_csi]}
  aws-efs-csi-driver:
    repository: kubernetes-sigs.github.io/aws-efs-csi-driver
    newest: 4.4.1
    account: {path: controller.serviceAccount, since: "2.0", before: serviceAccount.controller, name: efs-csi-controller-sa}
    permissions: {action: "elasticfilesystem:CreateAccessPoint", flags: [efs_csi, aws_efs_csi]}
  velero:
    repository: vmware-tanzu.github.io/helm-charts
    newest: 12.1.0
    account: {path: serviceAccount.server, suffix: -server}
    service: {made: true, switch: metrics.enabled}
    permissions: {action: "s3:PutObject", flags: [velero]}
  metrics-server:
    repository: kubernetes-sigs.github.io/metrics-server
    newest: 3.13.1
    account: {path: serviceAccount}
    service: {made: true}
