package facts

import (
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var (
	typesMu     sync.Mutex
	parsedTypes = map[string]cty.Type{}
)

// ParseType reads the Type of an Input or a Key. One that it cannot read is "any".
func ParseType(text string) cty.Type {
	typesMu.Lock()
	defer typesMu.Unlock()
	if _, done := parsedTypes[text]; !done {
		parsedTypes[text] = cty.DynamicPseudoType
		if expr, diagnostics := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos); !diagnostics.HasErrors() {
			parsedTypes[text], _, _ = typeexpr.TypeConstraintWithDefaults(expr)
		}
	}
	return parsedTypes[text]
}
