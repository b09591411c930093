package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
)

// stage is one step of a registry module's work. The zero stage is a whole block.
type stage uint8

const (
	wholeBlock stage = iota
	clusterStage
	accessStage
	earlyAddonStage
	computeStage
	addonStage
	chartStage
)

// node is a vertex of Terraform's graph.
type node struct {
	object *eval.Object
	stage  stage
}

// eksStages says, for each later stage of the eks module, which inputs it reads, which outputs wait for it and
// which stage it follows. The cluster stage has all other inputs and outputs.
var eksStages = map[stage]struct {
	inputs, outputs []string
	after           []stage
}{
	accessStage: {
		[]string{"access_entries", "aws_auth_roles", "aws_auth_users", "aws_auth_node_iam_role_arns_non_windows"},
		[]string{"access_entries", "access_policy_associations"},
		[]stage{clusterStage},
	},
	earlyAddonStage: {[]string{"addons", "cluster_addons"}, []string{"cluster_addons"}, []stage{clusterStage}},
	computeStage: {
		[]string{
			"eks_managed_node_groups", "eks_managed_node_group_defaults", "self_managed_node_groups",
			"self_managed_node_group_defaults", "fargate_profiles", "fargate_profile_defaults", "node_groups",
		},
		[]string{
			"eks_managed_node_groups", "eks_managed_node_groups_autoscaling_group_names", "self_managed_node_groups",
			"self_managed_node_groups_autoscaling_group_names", "fargate_profiles", "node_groups",
		},
		[]stage{clusterStage},
	},
	addonStage: {[]string{"addons", "cluster_addons"}, []string{"cluster_addons"}, []stage{clusterStage, computeStage}},
}

// WaitsFor reports whether Terraform creates first before it starts on second: by a reference or a depends_on,
// directly or not, or by the order inside a registry module.
func (m *Model) WaitsFor(second, first Subject) bool {
	waited, goal := m.awaited(nodeOf(second)), nodeOf(first)
	return waited[goal] || waited[node{goal.object, wholeBlock}]
}

// Awaited returns every resource, data source and module call out of sight that the subject waits for.
func (m *Model) Awaited(subject Subject) []*eval.Object {
	var objects []*eval.Object
	for n := range m.awaited(nodeOf(subject)) {
		objects = append(objects, n.object)
	}
	slices.SortFunc(objects, func(a, b *eval.Object) int { return strings.Compare(a.Address(), b.Address()) })
	return slices.Compact(objects)
}

func nodeOf(subject Subject) node {
	e := subject.Declared()
	if !staged(e.Object) {
		return node{e.Object, wholeBlock}
	}
	return node{e.Object, e.stage}
}

func staged(o *eval.Object) bool {
	return o.Source.Subdir == "" && (o.Source.Package == facts.EKS || o.Source.Package == facts.BlueprintsAddons)
}

type graph struct {
	edges    map[node][]node
	closures map[node]map[node]bool
}

func (m *Model) awaited(start node) map[node]bool {
	g := once(m, func(*Model) *graph { return &graph{map[node][]node{}, map[node]map[node]bool{}} })
	if closure := g.closures[start]; closure != nil {
		return closure
	}
	closure := map[node]bool{}
	for queue := []node{start}; len(queue) > 0; queue = queue[1:] {
		if _, done := g.edges[queue[0]]; !done {
			g.edges[queue[0]] = m.needs(queue[0])
		}
		for _, next := range g.edges[queue[0]] {
			if !closure[next] {
				closure[next] = true
				queue = append(queue, next)
			}
		}
	}
	g.closures[start] = closure
	return closure
}

// needs returns what a node waits for directly.
func (m *Model) needs(n node) []node {
	var needs []node
	var inputs []string
	if n.object.Source.Package == facts.EKS && n.stage != wholeBlock {
		inputs = n.eksInputs()
		for _, earlier := range eksStages[n.stage].after {
			needs = append(needs, node{n.object, earlier})
		}
	}
	for _, dependency := range n.object.Reads(inputs...) {
		needs = append(needs, m.nodesBehind(dependency)...)
	}
	return needs
}

func (n node) eksInputs() []string {
	if n.stage != clusterStage {
		return eksStages[n.stage].inputs
	}
	var inputs []string
	for name := range n.object.Block.Body.Attributes {
		inputs = append(inputs, name)
	}
	for _, later := range eksStages {
		inputs = slices.DeleteFunc(inputs, func(name string) bool { return slices.Contains(later.inputs, name) })
	}
	return inputs
}

// nodesBehind returns the stages that reading one output of a module waits for.
func (m *Model) nodesBehind(d eval.Dependency) []node {
	call := m.CallOf(d.Object)
	switch {
	case !staged(d.Object) || call == nil || !call.Interface.HasOutput(d.Output):
		return []node{{d.Object, wholeBlock}}
	case d.Object.Source.Package == facts.BlueprintsAddons && d.Output == "eks_addons":
		return []node{{d.Object, addonStage}}
	case d.Object.Source.Package == facts.BlueprintsAddons:
		return []node{{d.Object, chartStage}}
	}
	nodes := []node{{d.Object, clusterStage}}
	for name, later := range eksStages {
		if slices.Contains(later.outputs, d.Output) {
			nodes = append(nodes, node{d.Object, name})
		}
	}
	return nodes
}
