package model

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

const usualPartition = "aws"

// partitions gives the start of the regions' names in each of the others.
var partitions = [...]struct{ regions, name string }{
	{"us-gov-", "aws-us-gov"}, {"cn-", "aws-cn"}, {"eusc-", "aws-eusc"},
	{"us-iso-", "aws-iso"}, {"us-isob-", "aws-iso-b"}, {"eu-isoe-", "aws-iso-e"}, {"us-isof-", "aws-iso-f"},
}

// PartitionOf returns the partition that an ARN names, or the usual one where it names none.
func PartitionOf(arn value.Value) string { return cmp.Or(partitionIn(arn), usualPartition) }

func partitionIn(arn value.Value) string {
	if parts := strings.Split(arn.Prefix(), ":"); len(parts) > 2 && parts[0] == "arn" && hclsyntax.ValidIdentifier(parts[1]) {
		return parts[1]
	}
	return ""
}

// partitionCode returns the partition of a block, as text for a template in its module.
func (m *Model) partitionCode(beside *eval.Object) string {
	for _, lookup := range m.Config.Objects("data.aws_partition") {
		if lookup.Module == beside.Module && !lookup.Repeated() && lookup.Exists == value.Yes {
			return "${" + lookup.Name() + ".partition}"
		}
	}
	region := Block(beside).region()
	for _, partition := range partitions {
		if region.HasPrefix(partition.regions) == value.Yes {
			return partition.name
		}
	}
	if region.Known() {
		return usualPartition
	}
	return m.writtenPartition(beside)
}

// writtenPartition goes by the ARNs that the root has already, for a region that is left to whoever runs Terraform.
func (m *Model) writtenPartition(beside *eval.Object) string {
	partition := partitionIn(assumedRole(beside))
	for _, c := range m.Clusters() {
		partition = cmp.Or(partition, partitionIn(c.RoleARN))
	}
	for _, a := range m.attachments() {
		partition = cmp.Or(partition, partitionIn(a.policyARN))
	}
	return cmp.Or(partition, usualPartition)
}
