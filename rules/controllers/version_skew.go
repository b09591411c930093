package controllers

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

var versionSkew = &analysis.Rule{ID: "controller-version-skew", Severity: analysis.Warning, Run: checkVersionSkew}

const (
	failedToWatch = "Failed to watch"
	// attachmentsImage is the first autoscaler that lists volume attachments, and attachmentsChart the first chart that lets it.
	attachmentsImage, attachmentsChart = "1.33", "9.46.3"
)

func checkVersionSkew(p *analysis.Pass) {
	for _, c := range p.EKS.AllControllers(p.IsNew) {
		switch c.Chart {
		case model.AutoscalerChart:
			checkAutoscalerImage(p, c)
			checkAutoscalerChart(p, c)
		case model.KarpenterChart:
			checkKarpenterAge(p, c)
		}
	}
}

func checkAutoscalerImage(p *analysis.Pass, c *model.Controller) {
	cluster, known := model.MinorVersion(c.Kubernetes())
	var api string
	switch image := c.Image(); {
	case known && image.AtLeast("1.35") && cluster.Below("1.34"):
		api = "resource.k8s.io/v1"
	case known && image.Below("1.25") && cluster.AtLeast("1.25"):
		api = "policy/v1beta1"
	default:
		return
	}
	tag := "v" + cluster.String()
	f := analysis.Finding{
		Subject: c.Release, Cause: api, At: c.ImageTag().Or(c.Version), Symptom: failedToWatch, Related: clusterNote(c),
		Message: fmt.Sprintf("%s runs autoscaler %s, which waits for the API %s that Kubernetes %s lacks, so it will look ready and never scale; use the image %s",
			c, minorOf(c.Image()), api, c.Kubernetes(), tag),
	}
	if cluster.Below(attachmentsImage) || c.Versions.AtLeast(attachmentsChart) {
		f.Fix = analysis.Unsafe("Use the image "+tag, scalingStarts, p.EKS.UseImage(c, tag))
	}
	if c.ImageTag().Unset() {
		reportByVersion(p, c, f)
	} else {
		p.Report(f)
	}
}

func checkAutoscalerChart(p *analysis.Pass, c *model.Controller) {
	image := c.Image()
	if !image.AtLeast(attachmentsImage) || !c.Versions.Below(attachmentsChart) || mayListAttachments(p.EKS, c) {
		return
	}
	var chart string
	for _, step := range c.Facts.Images {
		if image.AtLeast(step.Image) {
			chart = step.Chart
		}
	}
	p.Report(analysis.Finding{
		Subject: c.Release, Cause: "volumeattachments", At: c.Version, Symptom: failedToWatch + " *v1.VolumeAttachment",
		Message: fmt.Sprintf("%s runs autoscaler %s from %s, whose cluster role does not let it list volumeattachments, so it will look ready and never scale; use chart %s",
			c, minorOf(image), c.VersionText(), chart),
		Related: []analysis.Note{{At: c.ImageTag(), Text: "the image is chosen here"}},
		Fix:     analysis.Unsafe("Use chart "+chart, "the chart is upgraded and "+scalingStarts, edit.SetString(c.Version, chart)),
	})
}

func mayListAttachments(m *model.Model, c *model.Controller) bool {
	if c.Values().On("rbac.create", true).And(c.Values().At("rbac.additionalRules").IsEmpty()) != value.Yes {
		return true
	}
	return slices.ContainsFunc(m.KubeObjects("ClusterRole"), func(role *model.KubeObject) bool {
		return role.Target.Is(c.Target) != value.No && slices.ContainsFunc(role.Each("rules"), func(rule model.Fields) bool {
			return rule.Field("resources").Has("volumeattachments") != value.No
		})
	})
}

func checkKarpenterAge(p *analysis.Pass, c *model.Controller) {
	cluster, _ := c.Kubernetes().Text()
	if oldest := c.Facts.OldestFor[cluster]; oldest != "" && c.Image().Below(oldest) {
		p.Report(analysis.Finding{
			Subject: c.Release, Cause: "too-old:" + cluster, At: c.ImageTag().Or(c.Version), Severity: analysis.Notice, Related: clusterNote(c),
			Message: fmt.Sprintf("%s runs a Karpenter older than %s, the first that supports Kubernetes %s, so it will log an error and run unsupported; upgrade it with its definitions and permissions",
				c, oldest, c.Kubernetes()),
			Symptom: "karpenter is not compatible with kubernetes version",
		})
	}
}

func clusterNote(c *model.Controller) []analysis.Note {
	return []analysis.Note{{At: c.Kubernetes(), Text: "the cluster's version is set here"}}
}

func minorOf(r versions.Range) string {
	lowest, _ := r.Lowest()
	return fmt.Sprintf("%d.%d", lowest.Major(), lowest.Minor())
}
