package roots

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// anyText stands in a pattern for text that is not plain from the syntax. No path holds it.
const anyText = "\x00"

// maxPatternSteps bounds how many expressions are followed for one path.
const maxPatternSteps = 100

var (
	fileFunction = lazy.Regexp(`^(templatefile|file(exists|set|base64|md5|(base64)?sha\d+)?)$`)
	globSyntax   = lazy.Regexp(`(?s)[*?\[{].*`)
)

// fileRead is a call of file, templatefile or the like, or a data source that does the same.
type fileRead struct {
	// pattern is what the syntax tells of the path.
	pattern string
	// path is set when the pattern is open, but the module's variables and locals alone decide the path.
	path hclsyntax.Expression
	// renders is true when the file is a template, which can read others.
	renders bool
}

// fileReads returns where the module in dir reads files, without evaluating it.
func fileReads(tree *terraform.Tree, dir string) []fileRead {
	var reads []fileRead
	for _, file := range tree.FileReaders(dir) {
		if file.Body != nil {
			reads = append(reads, readsIn(file.Body, patternReader{tree: tree, dir: dir})...)
		}
	}
	return reads
}

// readsIn gives each call its own copy of the reader, and so its own budget.
func readsIn(code hclsyntax.Node, reader patternReader) []fileRead {
	var reads []fileRead
	_ = hclsyntax.VisitAll(code, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && fileFunction().MatchString(call.Name) && len(call.Args) > 0 {
			reads = append(reads, new(reader).call(call))
		} else if block, ok := node.(*hclsyntax.Block); ok && block.Type == "data" && len(block.Labels) > 0 {
			reads = append(reads, new(reader).dataSource(block)...)
		}
		return nil
	})
	return reads
}

type patternReader struct {
	tree  *terraform.Tree
	dir   string
	steps int
}

func (r *patternReader) call(call *hclsyntax.FunctionCallExpr) fileRead {
	if call.Name == "fileset" && len(call.Args) > 1 {
		return fileRead{pattern: r.read(call.Args[0]) + "/" + r.glob(call.Args[1])}
	}
	read := r.file(call.Args[0])
	read.renders = call.Name == "templatefile"
	return read
}

func (r *patternReader) dataSource(block *hclsyntax.Block) []fileRead {
	kind, arguments := block.Labels[0], block.Body.Attributes
	switch {
	case (kind == "local_file" || kind == "local_sensitive_file") && arguments["filename"] != nil:
		return []fileRead{r.file(arguments["filename"].Expr)}
	case kind == "kubectl_path_documents" && arguments["pattern"] != nil:
		return []fileRead{{pattern: r.glob(arguments["pattern"].Expr), renders: true}}
	}
	return nil
}

func (r *patternReader) file(name hclsyntax.Expression) fileRead {
	read := fileRead{pattern: r.read(name)}
	// Such as each.value, or the variable of a loop.
	varies := func(name hcl.Traversal) bool {
		return !slices.Contains([]string{"var", "local", "path"}, name.RootName())
	}
	if strings.Contains(read.pattern, anyText) && !slices.ContainsFunc(name.Variables(), varies) {
		read.path = name
	}
	return read
}

func (r *patternReader) glob(expr hclsyntax.Expression) string {
	return globSyntax().ReplaceAllLiteralString(r.read(expr), anyText)
}

// read returns a pattern that is relative to the root's folder, unless it starts with a slash for the repository's top.
func (r *patternReader) read(expr hclsyntax.Expression) string {
	if r.steps++; r.steps > maxPatternSteps {
		return anyText
	}
	if text, ok := terraform.StringLiteral(expr); ok {
		return text
	}
	switch expr := expr.(type) {
	case *hclsyntax.TemplateExpr:
		var pattern strings.Builder
		for _, part := range expr.Parts {
			pattern.WriteString(r.read(part))
		}
		return pattern.String()
	case *hclsyntax.TemplateWrapExpr:
		return r.read(expr.Wrapped)
	case *hclsyntax.FunctionCallExpr:
		if expr.Name == "abspath" && len(expr.Args) == 1 {
			return r.read(expr.Args[0])
		}
	}
	switch scope, name := twoSteps(expr); {
	case r.tree == nil: // A template sees nothing of its module.
		return anyText
	case scope == "path" && name == "module":
		return "/" + r.dir
	case scope == "path":
		return "."
	case scope == "local" && r.tree.Module(r.dir).Locals[name] != nil:
		return r.read(r.tree.Module(r.dir).Locals[name].Expr)
	}
	return anyText
}

// twoSteps returns the two names of a reference such as local.name, and nothing for any other expression.
func twoSteps(expr hclsyntax.Expression) (scope, name string) {
	if reference, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) == 2 {
		if step, ok := reference.Traversal[1].(hcl.TraverseAttr); ok {
			return reference.Traversal.RootName(), step.Name
		}
	}
	return "", ""
}

// pathPattern is the paths in the repository that start and end with certain text.
type pathPattern struct {
	prefix, suffix string
	exact          bool
}

// anchor turns a pattern into paths of the repository, for a module that is run from root.
func anchor(root, pattern string) pathPattern {
	head, _, open := strings.Cut(pattern, anyText)
	if open && head == "" {
		return pathPattern{suffix: tailOf(pattern)}
	}
	if strings.HasPrefix(head, "/") {
		root = "."
	}
	if !open {
		return pathPattern{prefix: path.Join(root, head), exact: true}
	}
	return pathPattern{prefix: strings.TrimSuffix(path.Join(root, head+anyText), anyText), suffix: tailOf(pattern)}
}

// tailOf returns the text with which the file's name certainly ends.
func tailOf(pattern string) string {
	return pattern[strings.LastIndexAny(pattern, anyText+"/")+1:]
}
