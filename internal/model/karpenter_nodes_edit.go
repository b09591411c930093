package model

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AdmitNodes returns the change that gives the nodes' role an access entry.
func (m *Model) AdmitNodes(n *KarpenterNodes) edit.Change {
	for _, call := range m.calls(facts.EKS, karpenterFolder) {
		if create := call.flag("create_access_entry"); !create.Unset() && m.RoleOf(submoduleNodeRole(call)) == n.Role {
			return edit.Set(create, "true")
		}
	}
	module := n.Role.Object.Module
	// A reference, rather than the name itself, makes the entry wait for the cluster.
	name, _ := n.Cluster.attribute("name")
	cluster, found := edit.CodeOf(value.Reference(name.Refs()[0]), module)
	if !found && n.Role.Call != nil {
		cluster, found = edit.CodeOf(n.Role.Call.Input("cluster_name"), module)
	}
	role, referable := edit.CodeOf(n.Role.ARNAttr, module)
	if !found || !referable || n.Role.Object.Repeated() || n.Cluster.Object.Provider("aws") != n.Role.Object.Provider("aws") {
		return edit.Change{}
	}
	return edit.AddAfter(n.Role.Object.Args, fmt.Sprintf("resource %q %q {\n%s%scluster_name = %s\nprincipal_arn = %s\ntype = %q\n}",
		entryType, edit.FreeName(module, entryType, "karpenter_nodes"), whileEnabled(n.Role), providerLine(n.Role.Object, "aws"), cluster, role, LinuxNodes.EntryType))
}

// whileEnabled returns the count for a resource that needs a role which some environments switch off.
func whileEnabled(role *Role) string {
	if enable := role.Object.Args.Get("enable_karpenter"); enable.Written() && !enable.Site().Literal() {
		return "count = (" + enable.Site().Source() + ") ? 1 : 0\n\n"
	}
	return ""
}
