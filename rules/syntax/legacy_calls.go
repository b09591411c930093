package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

// Two patterns, since one that starts with a plain word is searched for many times faster.
var listCall, mapCall = lazy.Regexp(`list\s*\(`), lazy.Regexp(`map\s*\(`)

// constructorCalls finds the calls of list() and map(), which are now only types. They share one fix, as they nest.
func (d declaration) constructorCalls() []relic {
	// Most blocks hold neither word, and walking them all would cost more than the rest of the rule.
	if code := d.Range().SliceBytes(d.source); !listCall().Match(code) && !mapCall().Match(code) {
		return nil
	}
	calls := d.callsOutsideTypes()
	changes := make([]edit.Change, len(calls))
	for i, call := range calls {
		changes[i] = d.asLiteral(call)
	}
	change := edit.All(changes...)
	relics := make([]relic, len(calls))
	for i, call := range calls {
		relics[i] = relic{
			at: call.Range(), cause: "function:" + call.Name, until: "0.15", title: "Write the collection with brackets", change: change,
			message: fmt.Sprintf("%s calls %s(), a function that Terraform 0.15 removed, so every plan will fail; write [a, b] for a list and { k = v } for a map", d.name(), call.Name),
			symptom: fmt.Sprintf("the %q function was deprecated in Terraform v0.12 and is no longer available", call.Name),
		}
	}
	return relics
}

func (d declaration) callsOutsideTypes() []*hclsyntax.FunctionCallExpr {
	var calls []*hclsyntax.FunctionCallExpr
	var types []hcl.Range
	if constraint := d.Body.Attributes["type"]; constraint != nil && (d.Type == "variable" || d.Type == "output") {
		types = append(types, constraint.Range())
	}
	_ = hclsyntax.VisitAll(d.Body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch call, _ := node.(*hclsyntax.FunctionCallExpr); {
		case call == nil || slices.ContainsFunc(types, call.NameRange.Overlaps):
		case call.Name == "convert" && len(call.Args) == 2:
			types = append(types, call.Args[1].Range())
		case call.Name == "list" || call.Name == "map":
			calls = append(calls, call)
		}
		return nil
	})
	slices.SortFunc(calls, func(a, b *hclsyntax.FunctionCallExpr) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte })
	return calls
}

func (s source) asLiteral(call *hclsyntax.FunctionCallExpr) edit.Change {
	open := hcl.RangeBetween(call.NameRange, call.OpenParenRange)
	switch {
	case call.ExpandFinal || call.Name == "map" && len(call.Args)%2 != 0:
		return edit.Change{}
	case call.Name == "list":
		return edit.All(s.replace(open, "["), s.replace(call.CloseParenRange, "]"))
	case len(call.Args) == 0:
		return s.replace(call.Range(), "{}")
	}
	first, last := call.Args[0].Range(), call.Args[len(call.Args)-1].Range()
	changes := []edit.Change{
		s.replace(open, "{"+padding(between(open, first))),
		s.replace(call.CloseParenRange, padding(between(last, call.CloseParenRange))+"}"),
	}
	for pair := range slices.Chunk(call.Args, 2) {
		key, gap, equals := pair[0].Range(), between(pair[0].Range(), pair[1].Range()), " = "
		if strings.TrimSpace(s.text(gap)) != "," {
			return edit.Change{}
		}
		if _, isString := pair[0].(*hclsyntax.TemplateExpr); !isString {
			key.End, equals = key.Start, ") = "
			changes = append(changes, s.replace(key, "("))
		}
		changes = append(changes, s.replace(gap, equals))
	}
	return edit.All(changes...)
}

// padding returns the space that a brace needs beside a gap.
func padding(gap hcl.Range) string {
	if gap.Empty() {
		return " "
	}
	return ""
}
