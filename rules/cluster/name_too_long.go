package cluster

import (
	"fmt"
	"unicode/utf8"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var nameTooLong = &analysis.Rule{ID: "cluster-name-too-long", Severity: analysis.Error, Run: checkNameTooLong}

func checkNameTooLong(p *analysis.Pass) {
	if !p.EKS.UsesEKS() {
		return
	}
	for _, n := range p.EKS.LimitedNames() {
		name, kind, argument, limit := n.Name, "name", n.Argument, n.Limit
		var fix *analysis.Fix
		if n.UsePrefix.Truth() == value.Yes && !name.Unset() {
			name, kind, argument, limit = value.Concat(name, n.Separator), "name prefix", argument+"_prefix", limit-model.SuffixLength
			fix = useWholeName(n)
		}
		if leastLength(name) <= limit {
			continue
		}
		p.Report(analysis.Finding{
			Subject: n.Subject, Cause: n.Key, At: n.Source, Fix: fix,
			Message: fmt.Sprintf("%s gets the %s %q, of %s characters where %d are allowed, so the plan will fail; shorten it", n.Of, kind, name, describeLength(name), limit),
			Symptom: fmt.Sprintf("expected length of %s to be in the range (1 - %d)", argument, limit),
		})
	}
}

func leastLength(name value.Value) int { return utf8.RuneCountInString(name.Outline("")) }

func describeLength(name value.Value) string {
	if name.Known() {
		return fmt.Sprint(leastLength(name))
	}
	return fmt.Sprint("at least ", leastLength(name))
}

func useWholeName(n model.LimitedName) *analysis.Fix {
	if n.UsePrefix.Site() == nil || !n.Name.Known() || leastLength(n.Name) > n.Limit {
		return nil
	}
	return analysis.Unsafe("Use the name as it is, with no suffix", "the name has to be unique, and what exists under a generated name is replaced", edit.Set(n.UsePrefix, "false"))
}
