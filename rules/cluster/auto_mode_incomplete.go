package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var autoModeIncomplete = &analysis.Rule{ID: "cluster-auto-mode-incomplete", Severity: analysis.Error, Run: checkAutoModeIncomplete}

// gap is one thing that Auto Mode lacks.
type gap struct {
	analysis.Finding
	change edit.Change
	// effect is empty for a safe change.
	effect string
}

func checkAutoModeIncomplete(p *analysis.Pass) {
	for _, c := range p.EKS.Clusters() {
		mixed, running := mixedSwitches(c), c.AutoMode.Truth() == value.Yes
		if len(mixed) == 0 && !running {
			continue
		}
		all := slices.Concat(mixed, defaultAddons(p, c), roleWithoutPools(p.EKS, c), noSessionTags(p.EKS, c))
		fix, reported := closeGaps(all), all
		if !running {
			reported = mixed // The others arise only once the fix has switched compute on.
		}
		for _, g := range reported {
			g.Subject, g.Fix = c, fix
			p.Report(g.Finding)
		}
	}
}

// closeGaps is one fix for all, since the cluster works only when none is left.
func closeGaps(gaps []gap) *analysis.Fix {
	var changes []edit.Change
	var effects []string
	for _, g := range gaps {
		changes = append(changes, g.change)
		if g.effect != "" {
			effects = append(effects, g.effect)
		}
	}
	return &analysis.Fix{Title: "Complete the Auto Mode settings", Effect: strings.Join(effects, ", and "), Changes: changes}
}

func mixedSwitches(c *model.Cluster) []gap {
	var on, off []string
	var at value.Value
	var changes []edit.Change
	for _, s := range c.AutoModeSwitches() {
		switch s.Enabled.Truth() {
		case value.Yes:
			on = append(on, s.Name)
		case value.No:
			off, at, changes = append(off, s.Name), s.Enabled, append(changes, c.FollowAutoMode(s.Enabled, true))
		}
	}
	if len(on) == 0 || len(off) == 0 {
		return nil
	}
	effect := "EKS manages the cluster's nodes, load balancers and volumes"
	if c.AutoMode.Truth() != value.Yes && c.ModeIs(model.ConfigMapOnly) == value.Yes {
		changes, effect = append(changes, c.AllowEntries()), effect+", the cluster gains access entries for good"
	}
	return []gap{{analysis.Finding{
		Cause: "switches", At: at,
		Message: fmt.Sprintf("%s enables %s but not %s, and the parts of Auto Mode work only together, so the plan will fail; enable all three or none", c, strings.Join(on, " and "), strings.Join(off, " or ")),
		Symptom: "compute_config.enabled, kubernetes_network_config.elastic_load_balancing.enabled, and storage_config.block_storage.enabled must be all either fully enabled or fully disabled",
	}, edit.All(changes...), effect}}
}

func defaultAddons(p *analysis.Pass, c *model.Cluster) []gap {
	flag := c.DefaultAddons()
	if flag.Truth() != value.Yes || !p.IsNew(c) {
		return nil
	}
	effect := ""
	if p.Side == analysis.Alone {
		effect = "a cluster that exists already is replaced"
	}
	return []gap{{analysis.Finding{
		Cause: "default-addons", At: flag, IfNew: true,
		Message: fmt.Sprintf("%s asks for Auto Mode and for EKS's default add-ons, so EKS will refuse to create it; set bootstrap_self_managed_addons to false", c),
		Symptom: "When EKS Auto Mode is enabled, bootstrapSelfManagedAddons must be set to false",
	}, c.FollowAutoMode(flag, false), effect}}
}

func roleWithoutPools(eks *model.Model, c *model.Cluster) []gap {
	setting, sent := c.RoleWithoutPools()
	if !sent {
		return nil
	}
	return []gap{{Finding: analysis.Finding{
		Cause: "role-without-pools", At: setting,
		Message: fmt.Sprintf("%s sends EKS a node role with no built-in node pool, which EKS rejects; name a pool, or leave this setting out to use only your own pools", c),
		Symptom: "InvalidParameterException about the node role and the node pools",
	}, change: eks.SendRoleOnlyWithPools(c, setting)}}
}

func noSessionTags(eks *model.Model, c *model.Cluster) []gap {
	role := eks.RoleOf(c.RoleARN)
	if role == nil || role.Trust().Trusts(model.ClusterService, tagSession) != value.No {
		return nil
	}
	for _, statement := range role.Trust().Statements {
		if statement.Allows(assumeRole).And(statement.Names(model.ClusterService)) == value.Yes {
			return []gap{{analysis.Finding{
				Cause: "tag-session", At: statement.Actions, Severity: analysis.Warning,
				Message: fmt.Sprintf("role %q does not allow %s to EKS, which Auto Mode needs, so %s will launch no nodes; add that action to its trust policy", role, tagSession, c),
				Related: []analysis.Note{{At: role.Args, Text: "the role is declared here"}, {At: c.AutoMode, Text: "Auto Mode is switched on here"}},
			}, edit.Extend(statement.Actions, edit.Quote(tagSession)), "EKS can tag its sessions of the cluster's role"}}
		}
	}
	return nil // A role that EKS cannot assume at all is for cluster-role-trust.
}
