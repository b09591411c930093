package rewrite

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Scatter deals the blocks out over three files, in a random order.
func Scatter(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool) {
	root, ok := parseRoot(files)
	result := files.With(nil)
	var blocks []string
	for _, f := range root {
		delete(result, f.name)
		start := 0
		for _, block := range f.body.Blocks {
			// A block keeps the comments above it.
			blocks, start = append(blocks, f.text[start:block.Range().End.Byte]), block.Range().End.Byte
		}
	}
	random.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	for _, block := range blocks {
		result[fmt.Sprintf("part%d.tf", random.IntN(3))] += block + "\n"
	}
	return result, ok && len(blocks) > 0
}

const suffix = "_größe_名"

// Rename gives every resource, data source and module call a name in another script.
func Rename(files ruletest.Files, _ *rand.Rand) (ruletest.Files, bool) {
	root, ok := parseRoot(files)
	result := files.With(nil)
	for _, f := range root {
		var edits []edit.Edit
		_ = hclsyntax.VisitAll(f.body, func(node hclsyntax.Node) hcl.Diagnostics {
			if block, isBlock := node.(*hclsyntax.Block); isBlock && slices.Contains(f.body.Blocks, block) && slices.Contains([]string{"resource", "data", "module"}, block.Type) {
				last := len(block.Labels) - 1
				edits = append(edits, replace(block.LabelRanges[last], `"`+block.Labels[last]+suffix+`"`))
			}
			if reference, isReference := node.(*hclsyntax.ScopeTraversalExpr); isReference {
				if name, found := nameStep(reference.Traversal); found {
					edits = append(edits, replace(name.SrcRange, "."+name.Name+suffix))
				}
			}
			return nil
		})
		result[f.name] = f.with(edits)
	}
	return result, ok
}

// nameStep returns the step of a reference that names a resource, a data source or a module call.
func nameStep(traversal hcl.Traversal) (hcl.TraverseAttr, bool) {
	root, step := traversal.RootName(), 1
	family, _, _ := strings.Cut(root, "_")
	if root == "data" {
		step = 2
	} else if root != "module" && (family == root || !slices.Contains([]string{"aws", "kubernetes", "kubectl", "helm", "terraform", "null", "time", "random", "tls"}, family)) {
		return hcl.TraverseAttr{}, false
	}
	if len(traversal) <= step {
		return hcl.TraverseAttr{}, false
	}
	name, ok := traversal[step].(hcl.TraverseAttr)
	return name, ok
}

// IntoModule moves the code into a child module, to which a new root passes its variables.
func IntoModule(files ruletest.Files, _ *rand.Rand) (ruletest.Files, bool) {
	root, ok := parseRoot(files)
	result := files.With(nil)
	for name, text := range files {
		if ext := path.Ext(name); ext != ".tf" && ext != ".tfvars" && !strings.HasPrefix(name, ".") {
			result["inner/"+name] = text // For paths that start at path.module.
		}
	}
	var outer, passed string
	for _, f := range root {
		var edits []edit.Edit
		for _, block := range f.body.Blocks {
			source, _ := terraform.StringArgument(block.Body, "source")
			switch {
			case block.Type == "import":
				return nil, false
			case block.Type == "terraform":
				outer, edits = outer+f.source(block.Range())+"\n", append(edits, replace(block.Range(), ""))
			case block.Type == "output":
				outer += fmt.Sprintf("output %q {\nvalue = module.inner.%[1]s\n}\n", block.Labels[0])
			case block.Type == "variable":
				outer += f.source(block.Range()) + "\n"
				passed += fmt.Sprintf("%s = var.%[1]s\n", block.Labels[0])
			case block.Type == "module" && strings.HasPrefix(source, "."):
				edits = append(edits, replace(block.Body.Attributes["source"].Expr.Range(), `"../`+source+`"`))
			}
		}
		delete(result, f.name)
		result["inner/"+f.name] = f.with(edits)
	}
	result["main.tf"] = outer + "module \"inner\" {\nsource = \"./inner\"\n" + passed + "}\n"
	return result, ok
}
