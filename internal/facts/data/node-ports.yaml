as_of: 2026-07-01
sources:
  - https://github.com/terraform-aws-modules/terraform-aws-eks/blob/v21.19.0/node_groups.tf
  - https://github.com/terraform-aws-modules/terraform-aws-eks/issues/3557
  - https://github.com/istio/istio/issues/46727
  - https://github.com/kubernetes/ingress-nginx/issues/5401
facts:
  # The first release of the eks module whose recommended rules open each port.
  recommended: {8443: "19.0", 9443: "19.0", 4443: "19.3.1", 6443: "19.6", 10251: "21.7"}
  listeners:
    - name: istiod
      port: 15017
      defaults: {pilot.enabled: "true", istiodRemote.enabled: "false", istiodRemote.injectionURL: "", global.operatorManageWebhooks: "false"}
      error: 'failed calling webhook "namespace.sidecar-injector.istio.io": context deadline exceeded'
    - name: aws-load-balancer-controller
      port: 9443
      defaults: {webhookBindPort: "9443"}
      error: 'failed calling webhook "vingress.elbv2.k8s.aws": context deadline exceeded'
    - name: ingress-nginx
      port: 8443
      defaults: {controller.admissionWebhooks.enabled: "true", controller.admissionWebhooks.port: "8443"}
      error: 'failed calling webhook "validate.nginx.ingress.kubernetes.io": context deadline exceeded'
    - name: metrics-server
      addon: true
      port: 10251
      defaults: {containerPort: "10251", apiService.create: "true"}
      error: v1beta1.metrics.k8s.io False (FailedDiscoveryCheck)
