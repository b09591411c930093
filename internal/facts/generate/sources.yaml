# The modules to describe. One that another calls comes before its caller.
#   from:  the first release to read; earlier ones predate Terraform 0.12 syntax.
#   keyed: patterns for the root's inputs whose keys are recorded.
- package: terraform-aws-modules/kms/aws
- package: terraform-aws-modules/eks/aws
  from: 5.0.0
  keyed:
    - eks_managed_node_groups
    - eks_managed_node_group_defaults
    - self_managed_node_groups
    - self_managed_node_group_defaults
    - fargate_profiles
    - fargate_profile_defaults
    - cluster_addons
    - addons
    - access_entries
- package: terraform-aws-modules/iam/aws
  from: 2.0.0
- package: terraform-aws-modules/vpc/aws
  from: 2.0.0
- package: terraform-aws-modules/eks-pod-identity/aws
- package: aws-ia/eks-blueprints-addon/aws
- package: aws-ia/eks-blueprints-addons/aws
  keyed: ["*"]
- package: cloudposse/eks-cluster/aws
  from: 1.0.0
- package: cloudposse/eks-node-group/aws
  from: 1.0.0
