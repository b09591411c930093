package nodes

import (
	"fmt"
	"strconv"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var groupReplaced = &analysis.Rule{ID: "change-node-group-replaced", Severity: analysis.Error, Run: checkGroupReplaced}

func checkGroupReplaced(p *analysis.Pass) {
	for _, g := range p.EKS.ManagedGroups() {
		changes := g.Replacements(p.Base())
		if len(changes) == 0 || g.Cluster != nil && p.IsNew(g.Cluster) || len(p.EKS.ClusterReplacements(p.Base(), g.Cluster)) > 0 {
			continue
		}
		old := g.Before(p.Base())
		finding := analysis.Finding{
			Subject: g, At: changes[0].After,
			Fix: analysis.Unsafe("Create the successor first, under a generated name", "the group's name changes, and both groups run for a while", g.AllowOverlap()),
		}
		for _, other := range changes[1:] {
			finding.Related = append(finding.Related, notesOn(other.After, "this replaces the group too")...)
		}
		switch replaces := fmt.Sprintf("%s replaces %s", describe(changes[0]), g); {
		case g.CreatesBeforeDestroy() && g.KeepsName(old) && !model.Changes(changes, model.ClusterArgument):
			finding.Cause, finding.Symptom = "name-taken", "ResourceInUseException: NodeGroup already exists with name"
			finding.Message = replaces + ", and Terraform creates the new group first under the same name, so the apply will fail; change the name too, or make it a prefix"
		case !g.CreatesBeforeDestroy() && hasNodes(old):
			finding.Cause, finding.Severity, finding.Symptom = "destroyed-first", analysis.Warning, "# forces replacement"
			finding.Message = replaces + ", and Terraform deletes the old group first, so all its nodes will drain before a new one exists; use create_before_destroy with a name prefix"
		default:
			continue
		}
		p.Report(finding)
	}
}

func hasNodes(g *model.Compute) bool {
	none := value.NewInt(0)
	return exceeds(g.Sizes().Min, none) || exceeds(g.Sizes().Desired, none)
}

// describe names a change, with its values where they are short enough to read.
func describe(change model.Replacement) string {
	const longest = 60
	before, after := change.Before.String(), change.After.String()
	if !change.Before.Known() || !change.After.Known() || change.Before.Unset() || change.After.Unset() || max(len(before), len(after)) > longest {
		return "changing " + change.Argument
	}
	if change.After.Kind() == value.Text {
		before, after = strconv.Quote(before), strconv.Quote(after)
	}
	return fmt.Sprintf("changing %s from %s to %s", change.Argument, before, after)
}
