# Submodules that a major removed, and the one that took over their job.
as_of: 2026-04-27
sources:
  - https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/UPGRADE-18.0.md
  - https://github.com/terraform-aws-modules/terraform-aws-iam/blob/master/docs/UPGRADE-6.0.md
facts:
  terraform-aws-modules/eks/aws:
    modules/fargate: modules/fargate-profile
    modules/node_groups: modules/eks-managed-node-group
  terraform-aws-modules/iam/aws:
    modules/iam-assumable-role: modules/iam-role
    modules/iam-assumable-role-with-oidc: modules/iam-role
    modules/iam-assumable-role-with-saml: modules/iam-role
    modules/iam-assumable-roles: modules/iam-role
    modules/iam-assumable-roles-with-saml: modules/iam-role
    modules/iam-eks-role: modules/iam-role-for-service-accounts
    modules/iam-github-oidc-provider: modules/iam-oidc-provider
    modules/iam-github-oidc-role: modules/iam-role
    modules/iam-group-with-assumable-roles-policy: modules/iam-group
    modules/iam-group-with-policies: modules/iam-group
    modules/iam-role-for-service-accounts-eks: modules/iam-role-for-service-accounts
