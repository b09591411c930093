# APIs that Kubernetes stopped serving, from 1.22 to 1.32, and the resource types
# of the Kubernetes provider that use them.
as_of: 2025-01-25 # when EKS released 1.32
sources:
  - https://github.com/kubernetes/website/blob/main/content/en/docs/reference/using-api/deprecation-guide.md
  - https://github.com/hashicorp/terraform-provider-kubernetes/blob/v3.2.1/kubernetes/provider.go
facts:
  - api_version: extensions/v1beta1
    kinds: [Ingress]
    gone_in: "1.22"
    successor: networking.k8s.io/v1
    types: [kubernetes_ingress]
    successor_type: kubernetes_ingress_v1
    successor_type_since: "2.7"
  - api_version: networking.k8s.io/v1beta1
    kinds: [Ingress, IngressClass]
    gone_in: "1.22"
    successor: networking.k8s.io/v1
  - api_version: rbac.authorization.k8s.io/v1beta1
    kinds: [Role, RoleBinding, ClusterRole, ClusterRoleBinding]
    gone_in: "1.22"
    successor: rbac.authorization.k8s.io/v1
    same_fields: true
  - api_version: scheduling.k8s.io/v1beta1
    kinds: [PriorityClass]
    gone_in: "1.22"
    successor: scheduling.k8s.io/v1
    same_fields: true
  - api_version: coordination.k8s.io/v1beta1
    kinds: [Lease]
    gone_in: "1.22"
    successor: coordination.k8s.io/v1
    same_fields: true
  - api_version: apiregistration.k8s.io/v1beta1
    kinds: [APIService]
    gone_in: "1.22"
    successor: apiregistration.k8s.io/v1
    same_fields: true
  - api_version: storage.k8s.io/v1beta1
    kinds: [StorageClass, CSIDriver, CSINode, VolumeAttachment]
    gone_in: "1.22"
    successor: storage.k8s.io/v1
    same_fields: true
    types: [kubernetes_csi_driver]
    successor_type: kubernetes_csi_driver_v1
    successor_type_since: "2.7"
  - api_version: apiextensions.k8s.io/v1beta1
    kinds: [CustomResourceDefinition]
    gone_in: "1.22"
    successor: apiextensions.k8s.io/v1
  - api_version: admissionregistration.k8s.io/v1beta1
    kinds: [MutatingWebhookConfiguration, ValidatingWebhookConfiguration]
    gone_in: "1.22"
    successor: admissionregistration.k8s.io/v1
  - api_version: certificates.k8s.io/v1beta1
    kinds: [CertificateSigningRequest]
    gone_in: "1.22"
    successor: certificates.k8s.io/v1
    types: [kubernetes_certificate_signing_request]
    successor_type: kubernetes_certificate_signing_request_v1
    successor_type_since: "2.7"
  - api_version: batch/v1beta1
    kinds: [CronJob]
    gone_in: "1.25"
    successor: batch/v1
    same_fields: true
    types: [kubernetes_cron_job]
    successor_type: kubernetes_cron_job_v1
    successor_type_since: "2.7"
  - api_version: policy/v1beta1
    kinds: [PodDisruptionBudget]
    gone_in: "1.25"
    successor: policy/v1
    same_fields: true
    types: [kubernetes_pod_disruption_budget]
    successor_type: kubernetes_pod_disruption_budget_v1
    successor_type_since: "2.7"
  - api_version: node.k8s.io/v1beta1
    kinds: [RuntimeClass]
    gone_in: "1.25"
    successor: node.k8s.io/v1
    same_fields: true
  - api_version: policy/v1beta1
    kinds: [PodSecurityPolicy]
    gone_in: "1.25"
    types: [kubernetes_pod_security_policy, kubernetes_pod_security_policy_v1beta1]
  - api_version: autoscaling/v2beta1
    kinds: [HorizontalPodAutoscaler]
    gone_in: "1.25"
    successor: autoscaling/v2
  - api_version: discovery.k8s.io/v1beta1
    kinds: [EndpointSlice]
    gone_in: "1.25"
    successor: discovery.k8s.io/v1
  - api_version: autoscaling/v2beta2
    kinds: [HorizontalPodAutoscaler]
    gone_in: "1.26"
    successor: autoscaling/v2
    same_fields: true
    types: [kubernetes_horizontal_pod_autoscaler_v2beta2]
    successor_type: kubernetes_horizontal_pod_autoscaler_v2
    successor_type_since: "2.11"
  - api_version: flowcontrol.apiserver.k8s.io/v1beta1
    kinds: [FlowSchema, PriorityLevelConfiguration]
    gone_in: "1.26"
    successor: flowcontrol.apiserver.k8s.io/v1
  - api_version: storage.k8s.io/v1beta1
    kinds: [CSIStorageCapacity]
    gone_in: "1.27"
    successor: storage.k8s.io/v1
    same_fields: true
  - api_version: flowcontrol.apiserver.k8s.io/v1beta2
    kinds: [FlowSchema, PriorityLevelConfiguration]
    gone_in: "1.29"
    successor: flowcontrol.apiserver.k8s.io/v1
  - api_version: flowcontrol.apiserver.k8s.io/v1beta3
    kinds: [FlowSchema, PriorityLevelConfiguration]
    gone_in: "1.32"
    successor: flowcontrol.apiserver.k8s.io/v1
