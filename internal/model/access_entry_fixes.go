package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// MisnamedPolicies returns the key of an item of the eks module's access_entries that was meant to be
// policy_associations, such as access_policies, or "". The rule access-entry-invalid reports it.
func MisnamedPolicies(item value.Value) string {
	if !item.Get(policiesKey).Unset() {
		return ""
	}
	for _, entry := range item.Entries() {
		key, _ := entry.Key.Text()
		if key != policiesKey && (strings.HasSuffix(key, "associations") || strings.HasSuffix(key, "policies")) && entry.Value.IsEmpty() != value.Yes {
			return key
		}
	}
	return ""
}

// DroppedPolicies returns the policies that the eks module does not read because of their key, or null. The change
// renames the key, if what it holds has the form that the module needs.
func (e *AccessEntry) DroppedPolicies() (key string, policies value.Value, rename edit.Change) {
	if key = MisnamedPolicies(e.Args); key == "" || !e.InModule() || !e.Switch.Unset() {
		return "", value.Value{}, edit.Change{}
	}
	policies = e.Args.Get(key)
	fits := policies.Kind() == value.Map && !slices.ContainsFunc(policies.Elements(), func(policy value.Value) bool {
		return policy.Get("policy_arn").Unset() || policy.Get("access_scope", "type").Unset()
	})
	if fits && e.takesNewKeys() {
		rename = edit.RenameKey(policies, policiesKey)
	}
	return key, policies, rename
}

// takesNewKeys reports whether a key that is added to the entry arrives: a variable's type would drop it unnoticed.
func (e *AccessEntry) takesNewKeys() bool {
	origin := e.Args.Origin()
	if origin == nil || origin.Home == nil || origin.Home.Standalone || origin.Home.Module != e.Object.Module.Address() {
		return false
	}
	for _, variable := range e.Object.Module.Code.Variables {
		if at := variable.Range(); at.Filename == origin.Range.Filename && at.ContainsOffset(origin.Range.Start.Byte) {
			return false
		}
	}
	return true
}

// standsAlone reports whether editing where a field was last read changes no entry with another value for it.
func (e *AccessEntry) standsAlone(field value.Value) bool {
	return field.Site() == field.Origin() || !e.InModule() && !e.Object.Repeated()
}

// MakeNodeEntry returns the change that leaves the entry's name and groups to EKS.
func (e *AccessEntry) MakeNodeEntry() edit.Change {
	var changes []edit.Change
	for _, field := range []value.Value{e.Groups, e.UserName} {
		if field.IsEmpty() == value.Yes {
			continue
		}
		if !e.standsAlone(field) {
			return edit.Change{}
		}
		changes = append(changes, edit.Remove(field))
	}
	if e.ForNodes() == value.Yes {
		return edit.All(changes...)
	}
	if !e.takesNewKeys() || e.Object.Repeated() && !e.InModule() && len(changes) == 0 {
		return edit.Change{}
	}
	return edit.All(append(changes, edit.Set(e.Type, edit.Quote(nodeTypes[0])))...)
}

// MakeClusterAdmin returns the change that gives an entry the administrators' access policy in place of a group.
func (m *Model) MakeClusterAdmin(e *AccessEntry, group value.Value) edit.Change {
	removal := edit.Remove(e.Groups)
	if size, _ := e.Groups.Len(); size != 1 {
		removal = edit.Remove(group)
		if e.Groups.Site() != e.Groups.Origin() {
			return edit.Change{}
		}
	}
	switch {
	case !e.standsAlone(e.Groups):
		return edit.Change{}
	case m.IsClusterAdmin(e):
		return removal
	}
	return edit.All(removal, e.associateAdmin())
}

func (e *AccessEntry) associateAdmin() edit.Change {
	partition := "aws"
	if parts := strings.Split(e.Principal.ARN.Prefix(), ":"); len(parts) > 2 {
		partition = parts[1]
	}
	policy := "policy_arn = " + edit.Quote("arn:"+partition+AccessPolicyPath+adminPolicy)
	if e.InModule() {
		if slot := e.Args.Get(policiesKey, "cluster_admin"); e.takesNewKeys() && !slot.Written() {
			return edit.Set(slot, "{\n"+policy+"\naccess_scope = {\ntype = \"cluster\"\n}\n}")
		}
		return edit.Change{}
	}
	head, entry := providerLine(e.Object), e.Object.Name()
	switch attributes := e.Object.Block.Body.Attributes; {
	case attributes["for_each"] != nil:
		head, entry = "for_each = "+entry+"\n\n"+head, "each.value"
	case attributes["count"] != nil:
		head, entry = "count = length("+entry+")\n\n"+head, entry+"[count.index]"
	}
	if e.Args.Get("region").Written() {
		head += "region = " + entry + ".region\n"
	}
	return edit.AddAfter(e.Args, fmt.Sprintf("resource %q %q {\n%scluster_name = %s.cluster_name\nprincipal_arn = %s.principal_arn\n%s\n\naccess_scope {\ntype = \"cluster\"\n}\n}",
		accessPolicyType, edit.FreeName(e.Object.Module, accessPolicyType, e.Object.Label()+"_admin"), head, entry, entry, policy))
}

// providerLine returns the argument that gives a new resource the provider of a resource, if that is not the default.
func providerLine(o *eval.Object) string {
	if provider := o.Block.Body.Attributes["provider"]; provider != nil {
		return "provider = " + (&value.Site{Range: provider.Expr.Range(), Home: o.Args.Site().Home}).Source() + "\n\n"
	}
	return ""
}
