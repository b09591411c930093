package ignore

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Match is a comment in a file.
type Match struct {
	Path string
	Comment
}

// Finder finds the comments of one tree. It is not safe for concurrent use.
type Finder struct {
	tree  *terraform.Tree
	files map[string][]Comment
}

// NewFinder returns a Finder that has read nothing yet.
func NewFinder(tree *terraform.Tree) *Finder { return &Finder{tree, map[string][]Comment{}} }

// Find returns a comment that names the rule and is on or above one of the places, or a block or an argument that
// holds one. It prefers a comment that gives a reason, and returns nil if there is none at all.
func (f *Finder) Find(rule string, places []hcl.Range) *Match {
	var found *Match
	for _, place := range places {
		for _, c := range f.comments(place.Filename) {
			if c.Names(rule) && (found == nil || found.Reason == "") && f.covers(c, place) {
				found = &Match{place.Filename, c}
			}
		}
	}
	return found
}

func (f *Finder) comments(name string) []Comment {
	comments, read := f.files[name]
	if read {
		return comments
	}
	if file, ok := f.tree.File(name); ok && terraform.IsNative(name) {
		comments = Parse(file.Bytes)
	} else if ok {
		comments = ParseLines(file.Bytes)
	}
	f.files[name] = comments
	return comments
}

func (f *Finder) covers(c Comment, place hcl.Range) bool {
	if c.Target >= place.Start.Line || !terraform.IsNative(place.Filename) {
		return c.Target == place.Start.Line
	}
	file, _ := f.tree.Parsed(place.Filename)
	if file.Body == nil {
		return false
	}
	covered := false
	_ = hclsyntax.VisitAll(file.Body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node.(type) {
		case *hclsyntax.Block, *hclsyntax.Attribute, *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr, *hclsyntax.TemplateExpr:
			r := node.Range()
			covered = covered || r.Start.Line == c.Target && r.ContainsOffset(place.Start.Byte)
		}
		return nil
	})
	return covered
}
