package modules

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/contract"
)

// reconcile holds back every module that is too new for the obstacles where that is safe, and else raises the root.
func reconcile(m *model.Model, r model.Requirement, floor model.Demand, obstacles []model.Demand) *analysis.Fix {
	if floor.Call == nil {
		return nil
	}
	var fixes []*analysis.Fix
	for _, d := range r.Demands {
		if !d.Range.Intersect(obstacles[0].Range).Empty() {
			continue
		}
		fix := holdBack(m, r, d.Call)
		if fix == nil {
			return raiseRoot(m, r, floor, obstacles)
		}
		fixes = append(fixes, fix)
	}
	return joined(fixes)
}

func holdBack(m *model.Model, r model.Requirement, call *model.Installed) *analysis.Fix {
	if call == nil {
		return nil
	}
	if release, ok := call.RaisesWithinMajor(r); ok {
		return analysis.Safe("Keep the module below "+release, call.KeepBelow(release))
	}
	return pinOlderMajor(contract.Of(m, call))
}

// raiseRoot returns the fix that lifts the root's constraints to a floor, if nothing else stands in the way.
func raiseRoot(m *model.Model, r model.Requirement, floor model.Demand, obstacles []model.Demand) *analysis.Fix {
	lowest, _ := floor.Range.Lowest()
	constraint := fmt.Sprintf("~> %d.%d", lowest.Major(), lowest.Minor())
	if lowest.Patch() > 0 {
		constraint += ", >= " + lowest.String()
	}
	var changes []edit.Change
	for _, d := range obstacles {
		if !d.OfRoot() {
			return nil
		}
		changes = append(changes, edit.SetString(d.At, constraint))
	}
	if slices.ContainsFunc(contract.Calls(m), func(call contract.Call) bool { return call.Refuses(r.Type(), lowest) }) {
		return nil
	}
	fix := analysis.Unsafe(fmt.Sprintf("Raise the root's constraint to %q", constraint), "the whole root moves to a newer version of "+r.String(), changes...)
	if r.Lock != nil {
		fix.Effect, fix.Announces = fix.Effect+", for which the lock file needs terraform init -upgrade", []string{"module-provider-conflict"}
	}
	return fix
}
