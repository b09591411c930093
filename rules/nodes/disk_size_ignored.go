package nodes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
)

var diskSizeIgnored = &analysis.Rule{ID: "node-disk-size-ignored", Severity: analysis.Warning, Run: checkDiskSizeIgnored}

// defaultDiskSize is the size in GiB that a node gets anyway.
const defaultDiskSize = 20

func checkDiskSizeIgnored(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		size, template := g.DiskSize(), g.Template()
		if n, known := size.Int(); !known || n == defaultDiskSize || !template.Built || template.MapsDevices() {
			continue
		}
		p.Report(analysis.Finding{
			Subject: g.Owner(size), At: size,
			Message: fmt.Sprintf("%s asks for a disk of %s GiB, but the module drops disk_size when it builds the launch template, so the nodes will keep the image's size, usually %d GiB; set it in block_device_mappings", g, size, defaultDiskSize),
			Symptom: "The node had condition: [DiskPressure]",
			Fix:     analysis.Unsafe("Set the size in block_device_mappings", "the nodes are replaced, and disks of that size are billed", template.MoveDiskSize()),
		})
	}
}
