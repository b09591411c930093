package syntax

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// source is the content of one file.
type source []byte

func (s source) text(r hcl.Range) string { return string(r.SliceBytes(s)) }

func (s source) replace(r hcl.Range, text string) edit.Change { return edit.Bytes(s, r, text) }

// between returns what lies between two ranges.
func between(a, b hcl.Range) hcl.Range {
	return hcl.Range{Filename: a.Filename, Start: a.End, End: b.Start}
}

// modules returns one instance of each module of the root. Terraform also reads one whose call has none.
func modules(p *analysis.Pass) []*eval.Module {
	seen := map[*terraform.Module]bool{}
	return slices.DeleteFunc(slices.Clone(p.EKS.Config.WrittenModules()), func(m *eval.Module) bool {
		repeated := seen[m.Code]
		seen[m.Code] = true
		return repeated
	})
}

// unparsed returns the files of the root, its modules and its inputs that Terraform would refuse.
func unparsed(p *analysis.Pass) []*terraform.File {
	files := slices.Clone(p.InputFiles)
	for _, m := range modules(p) {
		files = append(files, m.Code.Files...)
	}
	return slices.DeleteFunc(files, func(f *terraform.File) bool { return f.Error == nil })
}

// Placeholders are filled in before Terraform sees a copy of such a folder.
var scaffoldFolder = lazy.Regexp(`(?i)(^|/)([._]?(templates?|skeletons?|scaffold(s|ing)?|boilerplates?)|[^/]*\{\{[^/]*)(/|$)`)

// isScaffold reports whether the root seems to be a template from which roots are made.
func isScaffold(p *analysis.Pass) bool {
	return scaffoldFolder().MatchString(p.EKS.Config.Root.Code.Dir)
}

// declaration is a top-level block as it is written in a file of native syntax.
type declaration struct {
	*hclsyntax.Block
	source
	module *eval.Module
}

func declarations(p *analysis.Pass) []declaration {
	var all []declaration
	for _, m := range modules(p) {
		for _, file := range m.Code.Files {
			if file.Body == nil || file.JSON {
				continue
			}
			for _, block := range file.Body.Blocks {
				all = append(all, declaration{block, file.Bytes, m})
			}
		}
	}
	return all
}

// resourceType returns the type of a resource or data source. It is empty for any other block.
func (d declaration) resourceType() string {
	if (d.Type == "resource" || d.Type == "data") && len(d.Labels) == 2 {
		return d.Labels[0]
	}
	return ""
}

// from reports whether the module's provider of that name is HashiCorp's, whose schema the rules know.
func (d declaration) from(provider string) bool {
	return d.module.Code.Requirements.ProviderSource(provider) == "hashicorp/"+provider
}

// name returns the block's address in its module.
func (d declaration) name() string { return terraform.Address(d.Block) }

// report records a fault of the block. Terraform refuses it whether or not the block has instances.
func (d declaration) report(p *analysis.Pass, f analysis.Finding) {
	f.Address = eval.WithoutKeys(d.module.Qualify(d.name()))
	f.Code = d.module.Code.BlockID(d.Block)
	if d.module.Block(d.name()) == d.Block || slices.Contains(d.module.Code.Providers, d.Block) {
		if instances := d.module.Instances(d.Block); len(instances) > 0 {
			subject := model.Block(instances[0])
			subject.Address, subject.Exists = eval.WithoutKeys(subject.Address), value.Yes
			f.Subject = subject
		}
	}
	p.Report(f)
}

// nameOf returns the type of block that a nested block gives.
func nameOf(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) > 0 {
		return block.Labels[0]
	}
	return block.Type
}

// bodyOf returns the body of the blocks that a nested block gives.
func bodyOf(block *hclsyntax.Block) *hclsyntax.Body {
	if content := blocksOf(block.Body, "content"); block.Type == "dynamic" && len(content) > 0 {
		return content[0].Body
	}
	return block.Body
}

// blocksOf returns the nested blocks of one name, dynamic or not.
func blocksOf(body *hclsyntax.Body, name string) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, block := range body.Blocks {
		if nameOf(block) == name {
			blocks = append(blocks, block)
		}
	}
	return blocks
}
