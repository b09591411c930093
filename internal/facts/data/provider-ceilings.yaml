# Provider majors that a module release cannot work with, although its constraints admit them.
as_of: 2026-04-27
sources:
  - https://github.com/terraform-aws-modules/terraform-aws-eks/issues/3386
  - https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/guides/version-6-upgrade.html.markdown
facts:
  - module: terraform-aws-modules/eks/aws
    folders: [., modules/eks-managed-node-group, modules/self-managed-node-group]
    releases: ">= 18.0, <= 20.37.0"
    provider: aws
    below: "6.0"
    error: Blocks of type "elastic_gpu_specifications" are not expected here
  - module: terraform-aws-modules/vpc/aws
    folders: [.]
    releases: "< 5.0"
    provider: aws
    below: "6.0"
    error: An argument named "vpc" is not expected here
  # Inferred from the cap that 1.21.1 declares.
  - module: aws-ia/eks-blueprints-addons/aws
    folders: [.]
    releases: "<= 1.21.0"
    provider: helm
    below: "3.0"
    error: Blocks of type "set" are not expected here
