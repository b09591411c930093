package nodes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var scalingBounds = &analysis.Rule{ID: "node-scaling-bounds", Severity: analysis.Error, Run: checkScalingBounds}

func checkScalingBounds(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		sizes := g.Sizes()
		switch {
		case g.IgnoresMinimum() && !isCreated(p, g):
		case exceeds(sizes.Min, sizes.Max):
			p.Report(analysis.Finding{
				Subject: g, Cause: "min-above-max", At: firstWritten(sizes.Min, sizes.Max), IfNew: g.IgnoresMinimum(),
				Message: fmt.Sprintf("%s has a minimum of %s nodes, above its maximum of %s, so the apply will fail; set max_size to at least the minimum", g, sizes.Min, sizes.Max),
				Related: notesOn(sizes.Max, "the maximum is set here"),
			})
		case g.IgnoresDesiredSize() && !isCreated(p, g):
			checkRaisedMinimum(p, g, sizes.Min)
			checkLoweredMaximum(p, g, sizes.Max)
		case exceeds(sizes.Min, sizes.Desired):
			reportDesiredSize(p, g, sizes.Min, "below", "minimum", fmt.Sprintf("Minimum capacity %s can't be greater than desired size %s", sizes.Min, sizes.Desired))
		case exceeds(sizes.Desired, sizes.Max):
			reportDesiredSize(p, g, sizes.Max, "above", "maximum", fmt.Sprintf("desired capacity %s can't be greater than max size %s", sizes.Desired, sizes.Max))
		}
	}
}

func reportDesiredSize(p *analysis.Pass, g *model.Compute, bound value.Value, side, boundName, symptom string) {
	desired := g.Sizes().Desired
	asks := "asks for"
	if !desired.Written() {
		asks = "by default asks for"
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "desired-" + side, At: firstWritten(desired, bound), IfNew: g.IgnoresDesiredSize(),
		Message: fmt.Sprintf("%s %s a desired size of %s, %s its %s of %s, so the apply will fail; set desired_size within the bounds", g, asks, desired, side, boundName, bound),
		Symptom: symptom,
		Related: notesOn(bound, "the "+boundName+" is set here"),
		Fix:     analysis.Unsafe("Move the desired size to the "+boundName, fmt.Sprintf("the group has %s nodes", bound), g.SetDesiredSize(bound)),
	})
}

// checkRaisedMinimum reports a minimum that outgrows a desired size which Terraform no longer sends.
func checkRaisedMinimum(p *analysis.Pass, g *model.Compute, minimum value.Value) {
	old := g.Before(p.Base())
	if old == nil || !exceeds(minimum, old.Sizes().Min) || !exceeds(minimum, old.Sizes().Desired) {
		return
	}
	if p.EKS.Installs(g.Target, model.AutoscalerChart) != value.No || p.EKS.MayResizeByCommand() || p.EKS.AddedElsewhere(model.AutoscalerChart) {
		return // The group may have grown since.
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "minimum-raised", At: minimum, Severity: analysis.Warning,
		Message: fmt.Sprintf("the minimum of %s rises to %s, above the desired size of %s in the code so far, and Terraform ignores changes to that size, "+
			"so the apply will fail unless an autoscaler or a person has grown the group since; "+
			"first run `aws eks update-nodegroup-config --scaling-config desiredSize=%s` on the group", g, minimum, old.Sizes().Desired, minimum),
		Symptom: fmt.Sprintf("Minimum capacity %s can't be greater than desired size %s", minimum, old.Sizes().Desired),
	})
}

// checkLoweredMaximum reports a maximum that falls below the least number of nodes that the group can have.
func checkLoweredMaximum(p *analysis.Pass, g *model.Compute, maximum value.Value) {
	old := g.Before(p.Base())
	if old == nil || !exceeds(old.Sizes().Min, maximum) || p.EKS.MayResizeByCommand() {
		return
	}
	p.Report(analysis.Finding{
		Subject: g, Cause: "maximum-lowered", At: maximum, Severity: analysis.Warning,
		Message: fmt.Sprintf("the maximum of %s falls to %s, below the minimum of %s that it has had, and Terraform ignores changes to the desired size, "+
			"so the apply will fail unless someone has shrunk the group by hand; "+
			"first run `aws eks update-nodegroup-config --scaling-config minSize=%s,desiredSize=%[2]s` on the group", g, maximum, old.Sizes().Min, g.Sizes().Min),
		Symptom: fmt.Sprintf("desired capacity %s can't be greater than max size %s", old.Sizes().Min, maximum),
	})
}
