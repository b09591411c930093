package model

import (
	"cmp"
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
func (m *Model) DroppedPolicies(e *AccessEntry) (key string, policies value.Value, rename edit.Change) {
	// Associations beside the module mean that the code reads the key itself.
	beside := func(policy *AccessPolicy) bool { return !policy.InModule() }
	if key = MisnamedPolicies(e.Args); key == "" || !e.InModule() || !e.Switch.Unset() || slices.ContainsFunc(m.PoliciesOf(e), beside) {
		return "", value.Value{}, edit.Change{}
	}
	policies = e.Args.Get(key)
	fits := policies.Kind() == value.Map && !slices.ContainsFunc(policies.Elements(), func(policy value.Value) bool {
		return policy.Get("policy_arn").Unset() || policy.Get("access_scope", "type").Unset()
	})
	if fits && m.takesNewKeys(e) {
		rename = edit.RenameKey(policies, policiesKey)
	}
	return key, policies, rename
}

// takesNewKeys reports whether a key that is added to the entry arrives: a variable's type would drop it unnoticed.
func (m *Model) takesNewKeys(e *AccessEntry) bool {
	return !e.InModule() || !m.TypeHoldsKey(e.Object, e.Principal.ARN, "principal_arn")
}

// standsAlone reports whether editing where a field was last read changes no entry with another value for it, in this
// environment or another.
func (m *Model) standsAlone(e *AccessEntry, field func(*AccessEntry) value.Value) bool {
	v := field(e)
	if site := v.Site(); site != nil && site.Expr != nil && len(site.Expr.Variables()) == 0 {
		return true
	}
	return !m.Config.Inputs.OneOfSeveral && !slices.ContainsFunc(m.AccessEntries(), func(other *AccessEntry) bool {
		return sameSite(field(other), v) && !value.Same(field(other), v)
	})
}

func groupsOf(e *AccessEntry) value.Value   { return e.Groups }
func userNameOf(e *AccessEntry) value.Value { return e.UserName }

// NodeTypeFor returns the type that suits an entry which is meant for nodes.
func (m *Model) NodeTypeFor(e *AccessEntry) string {
	return m.KindOfNodes(e.Target, e.Principal, e.UserName, e.Groups).EntryType
}

// MakeNodeEntry returns the change that leaves the entry's name and groups to EKS.
func (m *Model) MakeNodeEntry(e *AccessEntry) edit.Change {
	var changes []edit.Change
	for _, field := range []func(*AccessEntry) value.Value{groupsOf, userNameOf} {
		if field(e).IsEmpty() == value.Yes {
			continue
		}
		if !m.standsAlone(e, field) {
			return edit.Change{}
		}
		changes = append(changes, edit.Remove(field(e)))
	}
	if e.ForNodes() == value.Yes {
		return edit.All(changes...)
	}
	if !m.takesNewKeys(e) || e.Object.Repeated() && !e.InModule() && len(changes) == 0 {
		return edit.Change{}
	}
	return edit.All(append(changes, edit.Set(e.Type, edit.Quote(m.NodeTypeFor(e))))...)
}

// MakeClusterAdmin returns the change that gives an entry the administrators' access policy in place of a group.
func (m *Model) MakeClusterAdmin(e *AccessEntry, group value.Value) edit.Change {
	removal := edit.Remove(e.Groups)
	if size, _ := e.Groups.Len(); size != 1 {
		if m.readBy(group, func(o *eval.Object) bool { return o.Block != e.Object.Block }) {
			return edit.Change{}
		}
		removal = edit.Remove(group)
	}
	switch {
	case !m.standsAlone(e, groupsOf):
		return edit.Change{}
	case m.IsClusterAdmin(e):
		return removal
	}
	return edit.All(removal, m.associateAdmin(e))
}

func (m *Model) associateAdmin(e *AccessEntry) edit.Change {
	partition := cmp.Or(partitionIn(e.Principal.ARN), m.partitionCode(e.Object))
	policy := `policy_arn = "arn:` + partition + AccessPolicyPath + adminPolicy + `"`
	if e.InModule() {
		if slot := e.Args.Get(policiesKey, "cluster_admin"); m.takesNewKeys(e) && !slot.Written() {
			return edit.Set(slot, "{\n"+policy+"\naccess_scope = {\ntype = \"cluster\"\n}\n}").In(e.Object.Module)
		}
		return edit.Change{}
	}
	head, entry := providerLine(e.Object, "aws"), e.Object.Name()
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
