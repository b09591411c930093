package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// PodIdentityRemedy says, for a message, how the role comes to trust Pod Identity.
func (r *Role) PodIdentityRemedy() string {
	if r.InModule() {
		return "make the role with the eks-pod-identity module"
	}
	return "allow both sts:AssumeRole and sts:TagSession to that service"
}

// TrustPodIdentity has a role's own trust policy allow both actions of Pod Identity, unless its code serves a role
// that no association gives to pods.
func (m *Model) TrustPodIdentity(r *Role) edit.Change {
	trust := r.Trust()
	notForPods := func(other *Role) bool {
		return sameCode(other.Trust().List, trust.List) && len(m.AssociationsOf(other)) == 0
	}
	if r.InModule() || slices.ContainsFunc(m.Roles(), notForPods) {
		return edit.Change{}
	}
	for _, s := range trust.Statements {
		services := s.IDs("Service")
		missing := where(PodIdentityActions, func(action string) bool { return s.Allows(action) == value.No })
		var changes []edit.Change
		if len(missing) > 0 {
			changes = append(changes, edit.Extend(s.Actions, quoteAll(missing)...))
		}
		if lone := len(services) == 1 && len(s.Principals) == 1; lone && services[0].Is("eks.amazonaws.com") == value.Yes {
			return edit.All(append(changes, edit.SetString(services[0], PodIdentityService))...)
		}
		if s.Effect.Is("Allow").And(s.Names(PodIdentityService)) == value.Yes {
			return edit.All(changes...)
		}
	}
	actions := strings.Join(quoteAll(PodIdentityActions), ", ")
	if site := trust.List.Site(); site != nil && site.Block != nil {
		return edit.AddBlock(trust.List, "statement {\nactions = ["+actions+"]\n\nprincipals {\ntype = \"Service\"\nidentifiers = [\""+PodIdentityService+"\"]\n}\n}")
	}
	code := "{\nEffect = \"Allow\"\nAction = [" + actions + "]\nPrincipal = { Service = \"" + PodIdentityService + "\" }\n}"
	if trust.List.Kind() == value.Map {
		return edit.First(edit.ExtendJSON(trust.List, podIdentityStatement), edit.Wrap(trust.List.Site(), "[", ", "+code+"]"))
	}
	return edit.First(edit.ExtendJSON(trust.List, podIdentityStatement), edit.Extend(trust.List, code))
}

const podIdentityStatement = `{
  "Effect": "Allow",
  "Action": ["sts:AssumeRole", "sts:TagSession"],
  "Principal": { "Service": "` + PodIdentityService + `" }
}`

// PodIdentityActions are the actions that a role must allow to PodIdentityService.
var PodIdentityActions = []string{"sts:AssumeRole", "sts:TagSession"}

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = edit.Quote(text)
	}
	return quoted
}
