# The AWS service that each resource type calls, and what moto lacks. A type that is not listed is not judged.
as_of: 2026-12-25
sources:
  - https://github.com/hashicorp/terraform-provider-aws/blob/main/website/docs/guides/custom-service-endpoints.html.md
  - https://github.com/getmoto/moto/blob/master/moto/eks/urls.py
  - https://github.com/getmoto/moto/blob/master/moto/ec2/resources/amis.json
  - https://github.com/getmoto/moto/blob/master/moto/ssm/models.py
  - https://github.com/getmoto/moto/commit/c57db140f
facts:
  # The first key is the usual one in an endpoints block. A type stands for the resource and the data source.
  services:
    - keys: [eks]
      types: [aws_eks_*]
    - keys: [iam]
      types: [aws_iam_*]
    - keys: [sts]
      types: [aws_caller_identity]
    - keys: [ec2]
      types:
        - aws_vpc
        - aws_vpcs
        - aws_vpc_*
        - aws_default_vpc
        - aws_subnet
        - aws_subnets
        - aws_subnet_ids
        - aws_default_subnet
        - aws_route
        - aws_route_table*
        - aws_default_route_table
        - aws_main_route_table_association
        - aws_internet_gateway*
        - aws_egress_only_internet_gateway
        - aws_nat_gateway*
        - aws_eip
        - aws_security_group*
        - aws_default_security_group
        - aws_launch_template
        - aws_ami
        - aws_ami_*
        - aws_instance
        - aws_instances
        - aws_availability_zone*
    - keys: [autoscaling]
      types: [aws_autoscaling_*, aws_launch_configuration]
    - keys: [kms]
      types: [aws_kms_*]
    - keys: [ssm]
      types: [aws_ssm_*]
    - keys: [sqs]
      types: [aws_sqs_*]
    - keys: [s3, s3api]
      types: [aws_s3_bucket*, aws_s3_object*]
    - keys: [logs, cloudwatchlog, cloudwatchlogs]
      types: [aws_cloudwatch_log_*]
    - keys: [events, eventbridge, cloudwatchevents]
      types: [aws_cloudwatch_event_*]
  # These match a service above, but as a rule work without a call.
  offline: [aws_*_policy_document, aws_eks_cluster_auth, aws_iam_session_context]
  moto:
    garbles_encryption: ">= 2.0.10, < 3.1.4"
    # Later releases have not been examined.
    lacks_types_in: "<= 5.2.3"
    lacks_types:
      - aws_eks_addon
      - data.aws_eks_addon
      - data.aws_eks_addon_version
      - aws_eks_access_entry
      - data.aws_eks_access_entry
      - aws_eks_access_policy_association
      - aws_eks_pod_identity_association
      - aws_eks_identity_provider_config
    eks_images: [amazon-eks-node-linux]
    lacks_image_names: [amazon-eks-, bottlerocket-]
    lacks_image_owner: "602401143452"
    lacks_parameters: [/aws/service/eks/, /aws/service/bottlerocket/]
