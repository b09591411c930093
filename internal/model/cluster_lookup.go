package model

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ClusterLookup is a data source that reads a cluster which the same root creates.
type ClusterLookup struct {
	*Entity
	Cluster *Cluster
	Name    value.Value
	// DependsOn is null when the block has none.
	DependsOn value.Value
}

// ClusterLookups returns the lookups of clusters in sight.
func (m *Model) ClusterLookups() []ClusterLookup {
	var lookups []ClusterLookup
	for _, o := range m.Config.Objects("data.aws_eks_cluster") {
		name := o.Args.Get("name")
		cluster := m.ClusterOf(name)
		if cluster != nil && o.Provider("aws") == cluster.Object.Provider("aws") && value.Same(o.Args.Get("region"), cluster.Args.Get("region")) {
			lookups = append(lookups, ClusterLookup{Block(o), cluster, name, o.Args.Get("depends_on")})
		}
	}
	return lookups
}

// ReadWhilePlanning reports whether Terraform reads the lookup in the first plan, before anything is created.
func (l ClusterLookup) ReadWhilePlanning() bool {
	dependsOn := func(o *eval.Object) bool { return o.Args.Get("depends_on").Written() }
	return !slices.ContainsFunc(withCallers(l.Object), dependsOn) && !l.waitsImplicitly() && knownWhilePlanning(l.Name) && !l.heldBack()
}

// waitsImplicitly reports whether the block defers its read as depends_on would: by a direct reference to a resource
// in any argument, count and for_each too, or by a condition, which waits for all that the block depends on.
func (l ClusterLookup) waitsImplicitly() bool {
	for _, argument := range l.Object.Block.Body.Attributes {
		for _, traversal := range argument.Expr.Variables() {
			if block, _ := l.Object.Module.Referred(traversal); block != nil && block.Type == "resource" {
				return true
			}
		}
	}
	return hasBlock(l.Object.Block, "lifecycle")
}

// heldBack reports whether the name is chosen by a test of some resource or module. However certain its outcome,
// Terraform does not know it before the apply, which is how people put off a read.
func (l ClusterLookup) heldBack() bool {
	for site := l.Name.Site(); site != nil; site = site.From {
		if choice, ok := site.Expr.(*hclsyntax.ConditionalExpr); ok && slices.ContainsFunc(choice.Condition.Variables(), func(t hcl.Traversal) bool {
			return !slices.Contains([]string{"var", "local", "each", "count", "terraform"}, t.RootName())
		}) {
			return true
		}
	}
	return false
}

// knownWhilePlanning reports whether a name is made only of what a plan has: arguments, variables and simple lookups.
func knownWhilePlanning(name value.Value) bool {
	return !slices.ContainsFunc(name.Mentions(), func(ref value.Ref) bool {
		o := objectOf(ref)
		local := slices.Contains([]string{"data.aws_region", "data.aws_caller_identity", "data.aws_partition"}, o.Type)
		isName := ref.Attr() == "name" && o.Type == "aws_eks_cluster" || ref.Attr() == "cluster_name" && o.Source.Package == facts.EKS
		return !local && !isName
	})
}

// Feeds returns the clients whose host comes from the lookup.
func (m *Model) Feeds(l ClusterLookup) []*Client {
	return where(m.Clients(), func(c *Client) bool { return l.Object.MentionedIn(c.Host) })
}

// Inline deletes the lookup, and has its uses read the cluster itself.
func (l ClusterLookup) Inline() edit.Change {
	uses, editable := usesOf(l.Object)
	if !editable || l.Object.Repeated() || l.Object.Module != l.Cluster.Object.Module {
		return edit.Change{}
	}
	changes := []edit.Change{edit.Remove(l.Args)}
	for _, u := range uses {
		attribute, ok := l.Cluster.attribute(eval.Dotted(u.rest))
		if !ok {
			return edit.Change{}
		}
		reference, _ := ReferenceTo(attribute, l.Object.Module)
		changes = append(changes, edit.Bytes(u.source, u.traversal.SourceRange(), reference))
	}
	return edit.All(changes...)
}
