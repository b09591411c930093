package controllers

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var valueInvalid = &analysis.Rule{ID: "controller-value-invalid", Severity: analysis.Error, Run: checkValues}

const scalingStarts = "the autoscaler starts to add and remove nodes"

func checkValues(p *analysis.Pass) {
	for _, c := range p.EKS.Controllers(p.IsNew) {
		switch {
		case c.Chart == model.CertManagerChart:
			checkCertManager(p, c)
		case c.Chart == model.VeleroChart:
			checkVelero(p, c)
		case len(c.Facts.ClusterName) > 0 && c.OnAWS():
			checkClusterName(p, c)
			checkRegion(p, c)
			checkMixUps(p, c)
		}
	}
}

// missingName says what follows when a chart is given no cluster name.
var missingName = map[string]struct{ failure, symptom string }{
	model.LoadBalancerChart: {"Helm will refuse to install it", "Chart cannot be installed without a valid clusterName!"},
	model.KarpenterChart:    {"Karpenter will not start", "panic: validating options, missing field, cluster-name"},
	model.AutoscalerChart:   {"it will install without a Deployment and nothing will scale", "no node group config"},
}

// nameKeys returns the values in which the release's chart may look for the cluster's name, and those where it does not.
func nameKeys(c *model.Controller) (read, unread []facts.ChartKey) {
	for _, key := range c.Facts.ClusterName {
		if c.Versions.Intersect(key.Versions).Empty() {
			unread = append(unread, key)
		} else {
			read = append(read, key)
		}
	}
	return read, unread
}

func checkClusterName(p *analysis.Pass, c *model.Controller) {
	given := func(key facts.ChartKey) bool { return c.Values().At(key.Key).IsEmpty() != value.Yes }
	read, unread := nameKeys(c)
	if len(read) == 0 || slices.ContainsFunc(read, given) || findsClusterOtherwise(c) {
		return
	}
	wanted, outcome := read[len(read)-1], missingName[c.Chart]
	f := analysis.Finding{
		Subject: c.Release, Cause: "cluster-name", Symptom: outcome.symptom,
		Message: fmt.Sprintf("%s is given no cluster name, so %s; set %s", c, outcome.failure, wanted.Key),
	}
	if i := slices.IndexFunc(unread, given); i >= 0 {
		f.At = c.Values().At(unread[i].Key)
		f.Message = fmt.Sprintf("%s has the cluster's name in %s, which %s does not read, so %s; move it to %s", c, unread[i].Key, c.VersionText(), outcome.failure, wanted.Key)
		f.Fix = analysis.Safe("Move the name to "+wanted.Key, p.EKS.MoveValues(c.Release, model.ValueMove{From: unread[i].Key, To: wanted.Key}))
		reportByVersion(p, c, f)
		return
	}
	if c.Versions.Within(wanted.Versions) {
		f.Fix = analysis.Safe("Set "+wanted.Key, put(p, c, wanted.Key, c.ClusterName()))
		if c.Chart == model.AutoscalerChart {
			f.Fix.Effect = scalingStarts
		}
	}
	p.Report(f)
}

func findsClusterOtherwise(c *model.Controller) bool {
	switch c.Chart {
	case model.KarpenterChart:
		return !c.Versions.AtLeast("1.5") && c.MayBeGiven("CLUSTER_NAME")
	case model.AutoscalerChart:
		return slices.ContainsFunc([]string{"autoDiscovery.namespace", "autoDiscovery.labels", "autoscalingGroups"}, func(name string) bool {
			return c.Values().At(name).IsEmpty() != value.Yes
		})
	}
	return false
}

// put adds a value, unless it belongs in a values file.
func put(p *analysis.Pass, c *model.Controller, name string, v value.Value) edit.Change {
	if c.HasValuesFile() {
		return edit.Change{}
	}
	return p.EKS.PutValues(c.Release, model.Assignment{Name: name, Value: v})
}

var regionPattern = lazy.Regexp(`^[a-z]{2,4}(-[a-z]+)+-\d+$`)

func isRegion(v value.Value) bool {
	text, _ := v.Text()
	return regionPattern().MatchString(text)
}

func checkRegion(p *analysis.Pass, c *model.Controller) {
	key, region := c.Facts.Region, c.Region()
	if key == "" || !isRegion(region) || c.MayBeGiven("AWS_REGION") {
		return
	}
	given := c.Values().At(key)
	f := analysis.Finding{
		Subject: c.Release, Cause: key, At: given, Severity: analysis.Warning,
		Related: []analysis.Note{{At: region, Text: "the cluster's region is set here"}},
	}
	switch {
	case isRegion(given) && value.Equal(given, region) == value.No:
		f.Message = fmt.Sprintf("%s has %s %q, but its cluster is in %q, so the controller will find none of the cluster's resources; make the two agree", c, key, given, region)
	case c.Chart == model.AutoscalerChart && c.Versions.Below("9.46.4") && given.Unset() && region.Is("us-east-1") == value.No:
		f.Message = fmt.Sprintf("%s sets no %s, so %s sends the autoscaler to us-east-1, where it will find no node group; set it to %q", c, key, c.VersionText(), region)
		f.Symptom = "no node group config"
		f.Fix = analysis.Unsafe("Set "+key, scalingStarts, put(p, c, key, region))
	default:
		return
	}
	p.Report(f)
}

func checkMixUps(p *analysis.Pass, c *model.Controller) {
	report := func(key, wanted string, mistakes ...model.Identifier) {
		v := c.Values().At(key)
		if kind := model.IdentifierOf(v); slices.Contains(mistakes, kind) {
			p.Report(analysis.Finding{
				Subject: c.Release, Cause: "mixed-up:" + key, At: v,
				Message: fmt.Sprintf("%s has %q as its %s, which is %s, so the controller will find none of the cluster's resources; give it %s", c, v, key, kind, wanted),
			})
		}
	}
	read, _ := nameKeys(c)
	for _, key := range read {
		report(key.Key, "the cluster's name", model.AnARN, model.AnEndpoint)
	}
	if c.Chart == model.LoadBalancerChart {
		report("vpcId", "the VPC's id", model.AnARN, model.AnAddressRange, model.ASubnetID, model.ASecurityGroupID)
	}
}

func checkCertManager(p *analysis.Pass, c *model.Controller) {
	const old, current, since = "installCRDs", "crds.enabled", "1.15"
	byOld, byCurrent := c.Values().On(old, false), c.Values().On(current, false)
	if byOld.And(byCurrent) == value.Yes && c.Versions.AtLeast(since) {
		reportByVersion(p, c, analysis.Finding{
			Subject: c.Release, Cause: "crds-twice", At: c.Values().At(old),
			Message: fmt.Sprintf("%s sets both %s and %s, which %s refuses; remove %[2]s", c, old, current, c.VersionText()),
			Symptom: "the deprecated .installCRDs option cannot be enabled at the same time as its replacement .crds.enabled",
			Fix:     analysis.Unsafe("Remove "+old, current+" alone installs the definitions", c.DropFlag(old)),
		})
	}
	key := old
	if c.Versions.AtLeast(since) {
		key = current
	}
	installs := byOld != value.No || byCurrent != value.No && !c.Versions.Below(since)
	if installs || c.Cluster == nil || p.EKS.MayDefine(c, "cert-manager.io") || !p.IsNew(c.Cluster) {
		return
	}
	p.Report(analysis.Finding{
		Subject: c.Release, Cause: "no-crds", Severity: analysis.Warning, IfNew: true,
		Message: fmt.Sprintf("%s does not install cert-manager's custom resource definitions and nothing else does, so no issuer or certificate can be created; set %s to true", c, key),
		Symptom: "the cert-manager CRDs are not yet installed on the Kubernetes API server",
		Fix:     analysis.Unsafe("Set "+key+" to true", "Helm installs and owns the definitions", put(p, c, key, value.NewBool(true))),
	})
}

func checkVelero(p *analysis.Pass, c *model.Controller) {
	provider := c.Values().Get("configuration", "provider")
	if c.Versions.AtLeast("4") && provider.IsEmpty() == value.No {
		reportByVersion(p, c, analysis.Finding{
			Subject: c.Release, Cause: "provider", At: provider,
			Message: fmt.Sprintf("%s sets configuration.provider, which %s refuses; set the provider in each backupStorageLocation and volumeSnapshotLocation", c, c.VersionText()),
			Symptom: "configuration.provider has been removed",
		})
	}
}
