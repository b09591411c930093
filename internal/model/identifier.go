package model

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Identifier is a kind of text that names something in AWS, as a message calls it.
type Identifier string

// The kinds that are given by mistake in place of a name or of a VPC's id.
const (
	AnARN            Identifier = "an ARN"
	AnEndpoint       Identifier = "an endpoint"
	AnAddressRange   Identifier = "an address range"
	ASubnetID        Identifier = "a subnet's id"
	ASecurityGroupID Identifier = "a security group's id"
)

// identifiers gives the prefix of each kind, and how the attributes that hold one end.
var identifiers = []struct {
	kind       Identifier
	prefix     string
	attributes []string
}{
	{AnARN, "arn:", []string{".arn", ".cluster_arn", ".vpc_arn"}},
	{AnEndpoint, "https://", []string{"aws_eks_cluster.endpoint", ".cluster_endpoint"}},
	{ASubnetID, "subnet-", []string{"aws_subnet.id", "_subnets.0"}},
	{ASecurityGroupID, "sg-", []string{"aws_security_group.id", "security_group_id"}},
	{AnAddressRange, "", []string{".cidr_block", ".vpc_cidr_block"}},
}

// IdentifierOf returns the kind that v certainly is, or "".
func IdentifierOf(v value.Value) Identifier {
	text, known := v.Text()
	if _, err := netip.ParsePrefix(text); err == nil {
		return AnAddressRange
	}
	for _, id := range identifiers {
		holds := func(ref value.Ref) bool {
			return slices.ContainsFunc(id.attributes, func(end string) bool { return strings.HasSuffix(objectOf(ref).Type+"."+ref.Attr(), end) })
		}
		if id.prefix != "" && v.HasPrefix(id.prefix) == value.Yes || !known && slices.ContainsFunc(v.Refs(), holds) {
			return id.kind
		}
	}
	return ""
}
