# Keys that people write in the eks module's maps, which it drops without a word,
# and the keys they stand for. Only those that a release reads are offered for it.
as_of: 2026-04-27
sources:
  - https://github.com/terraform-aws-modules/terraform-aws-eks/blob/v20.37.2/node_groups.tf
  - https://github.com/terraform-aws-modules/terraform-aws-eks/blob/v21.19.0/variables.tf
facts:
  - inputs: [eks_managed_node_groups, eks_managed_node_group_defaults]
    keys:
      additional_tags: {meant: [tags]}
      cluster_version: {meant: [kubernetes_version]}
      desired_capacity: {meant: [desired_size]}
      instance_type: {meant: [instance_types], list: true}
      k8s_labels: {meant: [labels]}
      kubernetes_version: {meant: [cluster_version]}
      max_capacity: {meant: [max_size]}
      min_capacity: {meant: [min_size]}
      release_version: {meant: [ami_release_version]}
      subnets: {meant: [subnet_ids]}
      taint: {meant: [taints]}
      version: {meant: [cluster_version, kubernetes_version]}
  - inputs: [self_managed_node_groups, self_managed_node_group_defaults]
    keys:
      cluster_version: {meant: [kubernetes_version]}
      kubernetes_version: {meant: [cluster_version]}
  - inputs: [cluster_addons, addons]
    keys:
      resolve_conflicts: {meant: [resolve_conflicts_on_create, resolve_conflicts_on_update]}
      version: {meant: [addon_version]}
