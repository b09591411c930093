package model

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// EntriesElsewhere reports whether another folder of the repository may create access entries on the cluster. It
// looks at every module, so it is for a rule that is about to report.
func (m *Model) EntriesElsewhere(c *Cluster) bool {
	tree := m.Config.Tree()
	return slices.ContainsFunc(tree.ModuleDirs(), func(dir string) bool {
		if m.owns(dir) || !tree.Mentions(dir, entryType) {
			return false
		}
		code := tree.Module(dir)
		return code.Incomplete || slices.ContainsFunc(code.Resources, func(block *hclsyntax.Block) bool { return mayBeEntryOn(block, c) })
	})
}

// mayBeEntryOn goes by the syntax: an entry that refers to a cluster or a module beside it belongs to that one.
func mayBeEntryOn(block *hclsyntax.Block, c *Cluster) bool {
	name := block.Body.Attributes["cluster_name"]
	if block.Type != "resource" || block.Labels[0] != entryType || name == nil {
		return false
	}
	if literal, ok := terraform.StringLiteral(name.Expr); ok {
		return c.Name.Is(literal) != value.No
	}
	return !slices.ContainsFunc(name.Expr.Variables(), func(t hcl.Traversal) bool {
		return t.RootName() == "aws_eks_cluster" || t.RootName() == "module"
	})
}

// AddedElsewhere reports whether another root may install an add-on, or the chart of its name.
func (m *Model) AddedElsewhere(addon string) bool {
	return m.companionSays(addon) || m.companionSays("enable_"+strings.ReplaceAll(addon, "-", "_"))
}

// AssociatedElsewhere reports whether another root may give an account a role through Pod Identity.
func (m *Model) AssociatedElsewhere(account Account) bool {
	name, known := account.Name.Text()
	return known && (m.companionSays("pod_identity", name) || m.companionSays("pod-identity", name))
}

// NodesAdmittedElsewhere reports whether another root may make an access entry for nodes.
func (m *Model) NodesAdmittedElsewhere() bool {
	return m.companionSays(entryType, LinuxNodes.EntryType)
}

// OIDCProviderElsewhere reports whether another root may create the provider for a cluster's issuer.
func (m *Model) OIDCProviderElsewhere() bool {
	return m.companionSays(`resource "`+oidcProviderType, "issuer")
}

// companionSays reports whether one file holds all the words, in a root that creates no cluster and so may go on with
// this root's. It looks at every module, so it is for a rule that is about to report.
func (m *Model) companionSays(words ...string) bool {
	tree := m.Config.Tree()
	saying := where(tree.ModuleDirs(), func(dir string) bool { return !m.owns(dir) && tree.Mentions(dir, words...) })
	says := func(code *terraform.Module) bool { return slices.Contains(saying, code.Dir) }
	return len(saying) > 0 && slices.ContainsFunc(m.companions(), says) || m.laterUnitSays(words)
}

// laterUnitSays reports whether a Terragrunt unit holds all the words, and the way to this one as a dependency does.
func (m *Model) laterUnitSays(words []string) bool {
	unit := m.Config.Inputs.Unit
	if unit == "" {
		return false
	}
	files, _ := m.Config.Tree().Search(func(name string) bool { return path.Base(name) == "terragrunt.hcl" && path.Dir(name) != unit })
	return slices.ContainsFunc(files, func(file *terraform.File) bool {
		way, err := filepath.Rel(path.Dir(file.Path), unit)
		lacks := func(word string) bool { return !bytes.Contains(file.Bytes, []byte(word)) }
		return err == nil && !lacks(filepath.ToSlash(way)+`"`) && !slices.ContainsFunc(words, lacks)
	})
}

// companions returns the modules of the roots that create no cluster.
func (m *Model) companions() []*terraform.Module {
	tree := m.Config.Tree()
	var found []*terraform.Module
	for _, dir := range tree.ModuleDirs() {
		// Terragrunt gives a module its providers and its backend.
		if code := tree.Module(dir); len(code.Providers) > 0 || code.HasBackend() || m.Config.Inputs.Unit != "" {
			if modules := withCalled(tree, code); !slices.ContainsFunc(modules, declaresCluster) {
				found = append(found, modules...)
			}
		}
	}
	return found
}

// withCalled returns a module and the local ones below it.
func withCalled(tree *terraform.Tree, root *terraform.Module) []*terraform.Module {
	modules := []*terraform.Module{root}
	for i := 0; i < len(modules); i++ {
		for _, call := range modules[i].Calls {
			listed := func(code *terraform.Module) bool { return code.Dir == call.Source.Dir }
			if call.Source.Dir != "" && !slices.ContainsFunc(modules, listed) {
				modules = append(modules, tree.Module(call.Source.Dir))
			}
		}
	}
	return modules
}

func declaresCluster(code *terraform.Module) bool {
	return slices.ContainsFunc(code.Resources, func(b *hclsyntax.Block) bool { return b.Type == "resource" && b.Labels[0] == "aws_eks_cluster" }) ||
		slices.ContainsFunc(code.Calls, func(c *terraform.Call) bool { return c.Source.Package == facts.EKS && c.Source.Subdir == "" })
}

// owns reports whether the root uses the module in a folder.
func (m *Model) owns(dir string) bool {
	return slices.ContainsFunc(m.Config.Modules(), func(module *eval.Module) bool { return module.Code.Dir == dir })
}
