// Package network holds the rules about the subnets, routes, security groups and tags around a cluster.
package network

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	discoveryNoMatch,
	duplicateClusterTag,
	fargatePublicSubnet,
	noEgress,
	publicSubnetNoIP,
	subnetTags,
	vpcDNSOff,
	webhookPortBlocked,
)
