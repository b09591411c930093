package value

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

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
