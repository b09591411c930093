# Arguments and blocks that a major of the AWS provider removed, among the resources that clusters are built from.
as_of: 2026-04-27
sources:
  - https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/guides/version-6-upgrade.html.markdown
facts:
  - {type: aws_eks_addon, name: resolve_conflicts, gone_in: "6.0", successor: resolve_conflicts_on_create and resolve_conflicts_on_update}
  - {type: aws_eip, name: vpc, gone_in: "6.0", successor: domain}
  - {type: aws_launch_template, name: elastic_gpu_specifications, gone_in: "6.0", block: true}
  - {type: aws_launch_template, name: elastic_inference_accelerator, gone_in: "6.0", block: true}
