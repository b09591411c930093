# Add-on builds for fixes to write, by Kubernetes version. Each was in use on
# that version; EKS may have withdrawn it since. The 1.36 builds come from public
# configurations. newest_line is the highest minor that the EKS guide lists.
as_of: 2026-07-01
sources:
  - https://github.com/awslabs/cdk-eks-blueprints
  - https://github.com/awsdocs/amazon-eks-user-guide
facts:
  kube-proxy:
    - {kubernetes: "1.31", build: v1.31.10-eksbuild.12}
    - {kubernetes: "1.32", build: v1.32.6-eksbuild.12}
    - {kubernetes: "1.33", build: v1.33.3-eksbuild.4}
    - {kubernetes: "1.34", build: v1.34.0-eksbuild.2}
    - {kubernetes: "1.35", build: v1.35.0-eksbuild.2}
    - {kubernetes: "1.36", build: v1.36.0-eksbuild.7}
  coredns:
    - {kubernetes: "1.31", build: v1.11.3-eksbuild.1, newest_line: "1.11"}
    - {kubernetes: "1.32", build: v1.11.4-eksbuild.2, newest_line: "1.11"}
    - {kubernetes: "1.33", build: v1.12.1-eksbuild.2, newest_line: "1.13"}
    - {kubernetes: "1.34", build: v1.12.3-eksbuild.1, newest_line: "1.13"}
    - {kubernetes: "1.35", build: v1.13.2-eksbuild.3, newest_line: "1.13"}
    - {kubernetes: "1.36", build: v1.14.3-eksbuild.2}
