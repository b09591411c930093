# What each major of a module calls the things that the one before it had, oldest
# first. Only the pairing is kept here; a test checks every name against the tags.
#   was:   the folder's name before this major, where it changed.
#   notes: what else a user must know, by old input name. A rename with a note is not a safe fix.
#   also:  arguments that keep the old behaviour, by old input name, as HCL.
as_of: 2026-04-27
sources:
  - https://github.com/terraform-aws-modules/terraform-aws-eks/tree/master/docs
  - https://github.com/terraform-aws-modules/terraform-aws-iam/blob/master/docs/UPGRADE-6.0.md
facts:
  - module: terraform-aws-modules/eks/aws
    major: 18
    inputs:
      cluster_create_security_group: create_cluster_security_group
      cluster_log_kms_key_id: cloudwatch_log_group_kms_key_id
      cluster_log_retention_in_days: cloudwatch_log_group_retention_in_days
      create_eks: create
      iam_path: iam_role_path
      permissions_boundary: iam_role_permissions_boundary
      subnets: subnet_ids
    outputs:
      worker_security_group_id: node_security_group_id
    notes:
      cluster_iam_role_name: name a role that the module makes with iam_role_name, or give your own as iam_role_arn
      manage_cluster_iam_resources: to bring your own role, set create_iam_role = false and iam_role_arn
      node_groups: rewrite the groups as eks_managed_node_groups, whose keys differ
      worker_groups: rewrite the groups as self_managed_node_groups, whose keys differ

  - module: terraform-aws-modules/eks/aws
    major: 19
    outputs:
      cluster_id: cluster_name # The old output remains, but is null except on Outposts.

  - module: terraform-aws-modules/eks/aws
    major: 20
    notes:
      aws_auth_roles: &access grant access with access_entries
      aws_auth_users: *access
      create_aws_auth_configmap: *access
      manage_aws_auth_configmap: *access

  - module: terraform-aws-modules/eks/aws
    major: 21
    inputs:
      attach_cluster_encryption_policy: attach_encryption_policy
      cluster_additional_security_group_ids: additional_security_group_ids
      cluster_addons: addons
      cluster_addons_timeouts: addons_timeouts
      cluster_compute_config: compute_config
      cluster_enabled_log_types: enabled_log_types
      cluster_encryption_config: encryption_config
      cluster_encryption_policy_description: encryption_policy_description
      cluster_encryption_policy_name: encryption_policy_name
      cluster_encryption_policy_path: encryption_policy_path
      cluster_encryption_policy_tags: encryption_policy_tags
      cluster_encryption_policy_use_name_prefix: encryption_policy_use_name_prefix
      cluster_endpoint_private_access: endpoint_private_access
      cluster_endpoint_public_access: endpoint_public_access
      cluster_endpoint_public_access_cidrs: endpoint_public_access_cidrs
      cluster_force_update_version: force_update_version
      cluster_identity_providers: identity_providers
      cluster_ip_family: ip_family
      cluster_name: name
      cluster_remote_network_config: remote_network_config
      cluster_security_group_additional_rules: security_group_additional_rules
      cluster_security_group_description: security_group_description
      cluster_security_group_id: security_group_id
      cluster_security_group_name: security_group_name
      cluster_security_group_tags: security_group_tags
      cluster_security_group_use_name_prefix: security_group_use_name_prefix
      cluster_service_ipv4_cidr: service_ipv4_cidr
      cluster_service_ipv6_cidr: service_ipv6_cidr
      cluster_timeouts: timeouts
      cluster_upgrade_policy: upgrade_policy
      cluster_version: kubernetes_version
      cluster_zonal_shift_config: zonal_shift_config
      create_cluster_primary_security_group_tags: create_primary_security_group_tags
      create_cluster_security_group: create_security_group
    notes:
      cluster_encryption_config: "{} now turns encryption on, and null turns it off"
      eks_managed_node_group_defaults: &defaults set these keys in each entry
      fargate_profile_defaults: *defaults
      self_managed_node_group_defaults: *defaults

  - module: terraform-aws-modules/eks/aws
    folder: modules/eks-managed-node-group
    major: 21
    inputs:
      cluster_version: kubernetes_version

  - module: terraform-aws-modules/eks/aws
    folder: modules/self-managed-node-group
    major: 21
    inputs:
      cluster_version: kubernetes_version

  - module: terraform-aws-modules/eks/aws
    folder: modules/karpenter
    major: 20
    inputs:
      create_irsa: create_iam_role
      iam_role_additional_policies: node_iam_role_additional_policies
      iam_role_arn: node_iam_role_arn
      iam_role_attach_cni_policy: node_iam_role_attach_cni_policy
      iam_role_permissions_boundary: node_iam_role_permissions_boundary
      irsa_description: iam_role_description
      irsa_max_session_duration: iam_role_max_session_duration
      irsa_name: iam_role_name
      irsa_path: iam_role_path
      irsa_permissions_boundary_arn: iam_role_permissions_boundary_arn
      irsa_tags: iam_role_tags
      irsa_use_name_prefix: iam_role_use_name_prefix
      policies: iam_role_policies
    outputs:
      irsa_arn: iam_role_arn
      irsa_name: iam_role_name
      irsa_unique_id: iam_role_unique_id
      role_arn: node_iam_role_arn
      role_name: node_iam_role_name
      role_unique_id: node_iam_role_unique_id
    notes:
      create_irsa: &controller create_iam_role and iam_role_* used to describe the nodes' role and now describe the controller's
      iam_role_arn: its switch is now create_node_iam_role
      irsa_description: *controller
      irsa_max_session_duration: *controller
      irsa_name: *controller
      irsa_path: *controller
      irsa_tags: *controller
      irsa_use_name_prefix: *controller

  - module: terraform-aws-modules/iam/aws
    folder: modules/iam-assumable-role
    major: 4
    outputs:
      this_iam_instance_profile_arn: iam_instance_profile_arn
      this_iam_instance_profile_name: iam_instance_profile_name
      this_iam_role_arn: iam_role_arn
      this_iam_role_name: iam_role_name
      this_iam_role_path: iam_role_path
  - module: terraform-aws-modules/iam/aws
    folder: modules/iam-assumable-role-with-oidc
    major: 4
    outputs:
      this_iam_role_arn: iam_role_arn
      this_iam_role_name: iam_role_name
      this_iam_role_path: iam_role_path
  - module: terraform-aws-modules/iam/aws
    folder: modules/iam-role-for-service-accounts
    was: modules/iam-role-for-service-accounts-eks
    major: 6
    inputs:
      assume_role_condition_test: trust_condition_test
      create_role: create
      ebs_csi_kms_cmk_ids: ebs_csi_kms_cmk_arns
      role_description: description
      role_name: name
      role_path: path
      role_permissions_boundary_arn: permissions_boundary
      role_policy_arns: policies
    outputs:
      iam_role_arn: arn
      iam_role_name: name
      iam_role_path: path
      iam_role_unique_id: unique_id
    notes:
      role_name: the name becomes a prefix unless use_name_prefix is false
      role_name_prefix: name is a prefix by default, to which the module adds a dash
    also:
      role_name: {use_name_prefix: "false"}
  - module: terraform-aws-modules/iam/aws
    folder: modules/iam-policy
    major: 6
    inputs:
      create_policy: create
  - module: terraform-aws-modules/iam/aws
    folder: modules/iam-user
    major: 6
    inputs:
      create_iam_access_key: create_access_key
      create_iam_user_login_profile: create_login_profile
      create_user: create
      iam_access_key_status: access_key_status
      upload_iam_user_ssh_key: create_ssh_key
    outputs:
      iam_access_key_id: access_key_id
      iam_access_key_secret: access_key_secret
      iam_user_arn: arn
      iam_user_name: name
      iam_user_unique_id: unique_id
    notes:
      policy_arns: give the policies as a map, in policies
