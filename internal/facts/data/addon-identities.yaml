as_of: 2026-07-01
sources:
  - https://github.com/awsdocs/amazon-eks-user-guide/blob/mainline/latest/ug/storage/ebs-csi.adoc
  - https://github.com/terraform-aws-modules/terraform-aws-eks-pod-identity
facts:
  aws-ebs-csi-driver:
    namespace: kube-system
    account: ebs-csi-controller-sa
    policy: AmazonEBSCSIDriverPolicy
    action: ec2:CreateVolume
    failure: volume claims will stay Pending
    symptom: "UnauthorizedOperation ... not authorized to perform: ec2:CreateVolume"
  aws-efs-csi-driver:
    namespace: kube-system
    account: efs-csi-controller-sa
    policy: AmazonEFSCSIDriverPolicy
    action: elasticfilesystem:CreateAccessPoint
    failure: volume claims will stay Pending
    symptom: "Access Denied. Please ensure you have the right AWS permissions"
  amazon-cloudwatch-observability:
    namespace: amazon-cloudwatch
    account: cloudwatch-agent
    policy: CloudWatchAgentServerPolicy
    action: logs:PutLogEvents
    failure: no logs or metrics will reach CloudWatch
    symptom: "AccessDeniedException: not authorized to perform: logs:PutLogEvents"
    host_network: true
  vpc-cni: {namespace: kube-system, account: aws-node}
  aws-mountpoint-s3-csi-driver: {namespace: kube-system, account: s3-csi-driver-sa}
