as_of: 2026-07-01
sources:
  - https://github.com/z0ph/MAMIP
  - https://github.com/terraform-aws-modules/terraform-aws-iam
  - https://github.com/terraform-aws-modules/terraform-aws-eks-pod-identity
facts:
  managed:
    AdministratorAccess: {allows: ["*"]}
    PowerUserAccess: {allows: ["*"]}
    AmazonEC2FullAccess: {allows: ["ec2:*", "elasticloadbalancing:*", "autoscaling:*"]}
    AmazonEBSCSIDriverPolicy: {path: service-role/, variants: true, allows: ["ec2:CreateVolume", "ec2:DescribeInstances", "ec2:CreateTags"]}
    AmazonEFSCSIDriverPolicy: {path: service-role/, allows: ["elasticfilesystem:CreateAccessPoint"]}
    AmazonEKS_CNI_Policy: {allows: ["ec2:AssignPrivateIpAddresses"]}
    AmazonEKSWorkerNodePolicy: {allows: ["ec2:DescribeInstances"]}
    AmazonEKSWorkerNodeMinimalPolicy: {}
    AmazonEKSClusterPolicy: {allows: ["ec2:CreateVolume", "ec2:DescribeInstances", "elasticloadbalancing:RegisterTargets"]}
    AmazonEKSVPCResourceController: {allows: ["ec2:AssignPrivateIpAddresses"]}
    AmazonEKSFargatePodExecutionRolePolicy: {allows: ["ecr:BatchGetImage"]}
    AmazonEKSBlockStoragePolicy: {}
    AmazonEKSComputePolicy: {}
    AmazonEKSLoadBalancingPolicy: {}
    AmazonEKSNetworkingPolicy: {}
    AmazonEC2ContainerRegistryPullOnly: {allows: ["ecr:BatchGetImage"]}
    AmazonEC2ContainerRegistryReadOnly: {allows: ["ecr:BatchGetImage"]}
    AmazonEC2ContainerRegistryPowerUser: {allows: ["ecr:BatchGetImage"]}
    AmazonEC2ContainerRegistryFullAccess: {allows: ["ecr:*"]}
    CloudWatchAgentServerPolicy: {allows: ["logs:PutLogEvents"]}
    AWSXrayWriteOnlyAccess: {}
  flags:
    admin: ["*"]
    poweruser: ["*"]
    ebs_csi: &ebs ["ec2:CreateVolume"]
    aws_ebs_csi: *ebs
    efs_csi: &efs ["elasticfilesystem:CreateAccessPoint"]
    aws_efs_csi: *efs
    cloudwatch_observability: &logs ["logs:PutLogEvents"]
    aws_cloudwatch_observability: *logs
    vpc_cni: &cni ["ec2:AssignPrivateIpAddresses"]
    aws_vpc_cni: *cni
    load_balancer_controller: &balancer ["elasticloadbalancing:RegisterTargets"]
    load_balancer_controller_targetgroup_binding_only: *balancer
    aws_lb_controller: *balancer
    aws_lb_controller_targetgroup_binding_only: *balancer
    karpenter_controller: ["ec2:CreateFleet"]
    cluster_autoscaler: ["autoscaling:SetDesiredCapacity"]
    external_dns: ["route53:ChangeResourceRecordSets"]
    cert_manager: ["route53:ChangeResourceRecordSets"]
    velero: ["s3:PutObject"]
