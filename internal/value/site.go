package value

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Site is a place where a value is written or passed on, or where it would be written if it were set.
type Site struct {
	Range hcl.Range
	Home  *Home
	// Expr is the expression at Range. It is nil for a block, for a part of a document and for a part of a result.
	Expr hclsyntax.Expression
	// Block is set when the value is the body of a block. Range is then its header.
	Block *hclsyntax.Block
	// Key is the range of the argument's name or the entry's key. It is nil for any other site.
	Key *hcl.Range
	// Verbatim is true of text without an Expr, such as a file or a YAML scalar, that stands at Range byte for byte.
	Verbatim bool
	// Gap is set when the value is left out. Range is then that of whatever lacks it.
	Gap *Gap
	// From is where the value was before it was passed on to here. It is nil at the origin.
	From *Site
	// Inputs are the sites of the values from which this one was computed.
	Inputs []*Site
}

// Home is the code that a site belongs to.
type Home struct {
	// Module is the address of the module instance, which is empty for the root.
	Module string
	// Standalone is true of var files and the like, where nothing of a module can be referred to.
	Standalone bool
	// Read returns the bytes of a file of the repository.
	Read func(path string) []byte
	// Parsed returns a file of configuration or values as it was parsed for the evaluation.
	Parsed func(path string) (*terraform.File, bool)
}

// Gap is an argument, entry or block that is left out.
type Gap struct {
	In  Value
	Key string
	// Block is true when it was asked for as a nested block.
	Block bool
}

// Site returns the place from which v was last read: its argument, entry or element. It is nil for a value that is
// written nowhere.
func (v Value) Site() *Site { return v.site }

// Origin returns the place that produced v, before any variable, local or selection passed it on.
func (v Value) Origin() *Site { return v.site.Origin() }

// Origin returns the first place of the value that passed through s.
func (s *Site) Origin() *Site {
	for s != nil && s.From != nil {
		s = s.From
	}
	return s
}

// Written reports whether the code has an argument or entry for v, rather than leaving it to a default.
func (v Value) Written() bool { return v.site != nil && v.site.Gap == nil }

// At returns v with site as its place.
func (v Value) At(site *Site) Value { return Value{v.content, site} }

// Literal reports whether the site is a plain string, number, bool or null, which can be rewritten in place.
func (s *Site) Literal() bool {
	if s == nil {
		return false
	}
	switch e := s.Expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return true
	case *hclsyntax.TemplateExpr:
		return len(e.Parts) == 0 || e.IsStringLiteral()
	}
	return s.Verbatim
}

// Place returns a null that stands at a range of a file, for pointing at code that has no value.
func Place(at hcl.Range) Value { return Value{site: &Site{Range: at}} }

// Function returns the name of the function that is called at the site, or "".
func (s *Site) Function() string {
	if s != nil {
		if call, ok := s.Expr.(*hclsyntax.FunctionCallExpr); ok {
			return call.Name
		}
	}
	return ""
}

// Source returns the code at the site.
func (s *Site) Source() string {
	if s == nil || s.Home == nil {
		return ""
	}
	return string(s.Range.SliceBytes(s.Home.Read(s.Range.Filename)))
}

// Derived returns the site of something that is taken from the value at s, but has no code of its own.
func (s *Site) Derived() *Site {
	if s == nil {
		return nil
	}
	origin := s.Origin()
	return &Site{Range: origin.Range, Home: origin.Home, Inputs: []*Site{s}}
}

// child prepares a part of v to be handed out.
func (v Value) child(part Value) Value {
	if part.site == nil {
		part.site = v.site.Derived()
	}
	if v.Sensitive() {
		return part.MarkSensitive()
	}
	return part
}

// gap returns the null that stands for a key that v lacks.
func (v Value) gap(key string, block bool) Value {
	origin := v.Origin()
	if origin == nil {
		return Value{}
	}
	// Most of what rules ask for is left out, so the two are made in one allocation.
	both := new(struct {
		site Site
		gap  Gap
	})
	both.gap.In, both.gap.Key, both.gap.Block = v, key, block
	both.site.Range, both.site.Home, both.site.Gap = origin.Range, origin.Home, &both.gap
	return Value{site: &both.site}
}
