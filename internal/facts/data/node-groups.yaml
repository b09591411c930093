as_of: 2026-05-20
sources:
  - https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateNodegroup.html
  - https://github.com/hashicorp/terraform-provider-aws/blob/v6.46.0/internal/service/eks/node_group.go
  - https://github.com/z0ph/MAMIP
facts:
  capacity_types: [ON_DEMAND, SPOT, CAPACITY_BLOCK]
  taint_effects: [NO_SCHEDULE, NO_EXECUTE, PREFER_NO_SCHEDULE]
  ami_types:
    - AL2_x86_64
    - AL2_x86_64_GPU
    - AL2_ARM_64
    - AL2023_x86_64_STANDARD
    - AL2023_x86_64_NEURON
    - AL2023_x86_64_NVIDIA
    - AL2023_ARM_64_STANDARD
    - AL2023_ARM_64_NVIDIA
    - BOTTLEROCKET_x86_64
    - BOTTLEROCKET_x86_64_FIPS
    - BOTTLEROCKET_x86_64_NVIDIA
    - BOTTLEROCKET_x86_64_NVIDIA_FIPS
    - BOTTLEROCKET_ARM_64
    - BOTTLEROCKET_ARM_64_FIPS
    - BOTTLEROCKET_ARM_64_NVIDIA
    - BOTTLEROCKET_ARM_64_NVIDIA_FIPS
    - WINDOWS_CORE_2019_x86_64
    - WINDOWS_FULL_2019_x86_64
    - WINDOWS_CORE_2022_x86_64
    - WINDOWS_FULL_2022_x86_64
    - WINDOWS_CORE_2025_x86_64
    - WINDOWS_FULL_2025_x86_64
    - CUSTOM
  unrelated_policies:
    - AmazonSSMManagedInstanceCore
    - AmazonSSMManagedEC2InstanceDefaultPolicy
    - AmazonS3FullAccess
    - AmazonS3ReadOnlyAccess
    - AmazonRoute53FullAccess
    - AmazonSQSFullAccess
    - AmazonPrometheusRemoteWriteAccess
    - AWSXRayDaemonWriteAccess
    - CloudWatchLogsFullAccess
  other_cnis: [cilium, tigera-operator, calico]
