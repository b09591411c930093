package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Listener is an add-on or a release whose pods the API server calls on a known port.
type Listener struct {
	Subject
	facts.Listener
}

// Listeners returns what is installed on the cluster and certainly listens on its usual port.
func (m *Model) Listeners(c *Cluster) []Listener {
	var found []Listener
	for _, known := range facts.Listeners() {
		for _, installed := range m.Installed(c.Target(), known.Name) {
			if setting, ok := listenerSettings(installed, known); ok && keepsDefaults(known, setting) {
				found = append(found, Listener{installed, known})
			}
		}
	}
	return found
}

// listenerSettings returns the values of an installation, if the facts describe that way of installing it.
func listenerSettings(installed Subject, known facts.Listener) (func(path ...string) value.Value, bool) {
	switch it := installed.(type) {
	case *Addon:
		if it.Configuration.IsEmpty() == value.Yes {
			return value.Value{}.Get, known.Addon && it.Version.Unset()
		}
		return decode.YAML(it.Configuration).Get, known.Addon && it.Version.Unset()
	case *Release:
		return it.Values().Get, !known.Addon && !it.Local && it.Args.Get("postrender").Unset()
	}
	return nil, false
}

func keepsDefaults(known facts.Listener, setting func(path ...string) value.Value) bool {
	for path, usual := range known.Defaults {
		if given := setting(strings.Split(path, ".")...); !given.Unset() && given.Is(usual) != value.Yes {
			return false
		}
	}
	return true
}

// NodesAdmit says whether the control plane can reach a TCP port on some of the cluster's compute. It is No only where
// the eks module's node security group is the one way in, and no rule opens the port.
func (m *Model) NodesAdmit(c *Cluster, port int) value.Truth {
	group := m.NodeSecurityGroup(c)
	if group == nil || c.AutoMode.Truth().Or(c.TakesHybridNodes()) != value.No || m.Config.Incomplete() || !m.onlyBehind(c, group) || m.karpenterMayPickOther(c, group) {
		return value.Maybe
	}
	handedOut := func(call *eval.Object) bool {
		return slices.ContainsFunc(call.Args.Mentions(), func(ref value.Ref) bool { return m.SecurityGroupOf(value.Reference(ref)) == group })
	}
	if slices.ContainsFunc(m.OpaqueCalls(), handedOut) {
		return value.Maybe
	}
	recommended := c.Call.Input("node_security_group_enable_recommended_rules").Truth()
	byDefault := recommended.And(value.TruthOf(facts.RecommendsNodePort(c.Call.Release, port)))
	return byDefault.Or(value.Any(m.nodeRules(c, group), func(rule value.Value) value.Truth { return m.opensPort(rule, group, port) }))
}

// onlyBehind reports whether the cluster has nodes, and all its compute has this security group and no other.
func (m *Model) onlyBehind(c *Cluster, group *SecurityGroup) bool {
	compute := where(m.AllCompute(), func(nodes *Compute) bool { return nodes.Is(c.Target()) != value.No })
	other := func(id value.Value) bool { return m.SecurityGroupOf(id) != group }
	return len(compute) > 0 && !slices.ContainsFunc(compute, func(nodes *Compute) bool {
		ids := nodes.Template().SecurityGroupIDs()
		return len(ids) == 0 || slices.ContainsFunc(ids, other)
	})
}

// karpenterMayPickOther reports whether a node class may give the cluster's nodes another security group than this.
func (m *Model) karpenterMayPickOther(c *Cluster, group *SecurityGroup) bool {
	picksOther := func(term Fields) bool {
		filter := term.Field("tags")
		if filter.Kind() != value.Map {
			return m.SecurityGroupOf(term.Field("id")) != group
		}
		return slices.ContainsFunc(m.SecurityGroups(), func(other *SecurityGroup) bool { return other != group && other.Tags.Match(filter) != value.No })
	}
	if len(m.KubeObjects("")) > 0 && m.Installs(c.Target(), KarpenterChart) != value.No {
		return true
	}
	return slices.ContainsFunc(m.KubeObjects("EC2NodeClass"), func(class *KubeObject) bool {
		return class.Target.Is(c.Target()) != value.No && slices.ContainsFunc(class.In("spec").Each("securityGroupSelectorTerms"), picksOther)
	})
}

// nodeRules returns the rules that are, or may be, added to the node security group.
func (m *Model) nodeRules(c *Cluster, group *SecurityGroup) []value.Value {
	rules := c.Args.Get("node_security_group_additional_rules").Elements()
	for _, o := range m.Config.Objects("aws_security_group_rule", "aws_vpc_security_group_ingress_rule") {
		id := o.Args.Get("security_group_id")
		if on := m.SecurityGroupOf(id); on == group || on == nil && !id.Known() {
			rules = append(rules, o.Args)
		}
	}
	return rules
}

// opensPort says whether a rule lets in a TCP port from any source but the group itself.
func (m *Model) opensPort(rule value.Value, group *SecurityGroup, port int) value.Truth {
	protocol, known := rule.Get("protocol").Or(rule.Get("ip_protocol"), value.NewString("tcp")).Text()
	from, fromKnown := rule.Get("from_port").Int()
	to, toKnown := rule.Get("to_port").Int()
	covers := value.Maybe
	switch protocol = strings.ToLower(protocol); {
	case protocol == "-1" || protocol == "all":
		covers = value.Yes
	case known && protocol != "tcp" && protocol != "6":
		covers = value.No
	case known && fromKnown && toKnown:
		covers = value.TruthOf(from <= port && port <= to)
	}
	source := rule.Get("source_security_group_id").Or(rule.Get("referenced_security_group_id"))
	betweenNodes := rule.Get("self").Truth().Or(value.TruthOf(m.SecurityGroupOf(source) == group))
	return covers.And(rule.Get("type").Is("egress").Not()).And(betweenNodes.Not())
}

// AdmitControlPlane returns the change that lets the control plane reach a listener on the module's nodes.
func (c *Cluster) AdmitControlPlane(l Listener) edit.Change {
	key := fmt.Sprintf("control_plane_%d", l.Port)
	rule := c.Args.Get("node_security_group_additional_rules", key)
	if !rule.Unset() {
		return edit.Change{}
	}
	return edit.Set(rule, fmt.Sprintf(`{
description = "Control plane to %s"
type = "ingress"
protocol = "tcp"
from_port = %[2]d
to_port = %[2]d
source_cluster_security_group = true
}`, l.Name, l.Port))
}
