package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval/funcs"
	"github.com/ekscheck/ekscheck/internal/value"
)

func (s Scope) call(e *hclsyntax.FunctionCallExpr) value.Value {
	switch {
	case e.Name == "try" && !e.ExpandFinal:
		return s.try(e)
	case e.Name == "can" && len(e.Args) == 1:
		return s.can(e.Args[0])
	case isChecksum(e):
		return s.risky(value.Fresh(e.Name).WithShape(value.Shape{Type: value.StringType}))
	}
	args := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = s.Eval(arg)
	}
	if err, failed := failure(args...); failed {
		return err
	}
	if e.ExpandFinal {
		last := args[len(args)-1]
		if _, counted := last.Len(); !counted || last.Kind() == value.Map {
			return s.placed(s.risky(value.Computed(e.Name+"...", args...)), e, args...)
		}
		args = append(args[:len(args)-1], last.Elements()...)
	}
	return s.placed(s.invoke(e.Name, args), e, args...)
}

// isChecksum reports whether a call is the digest of a local. People annotate objects with those of whole generated
// documents, which can cost more than all the rest of a root and tell a rule nothing.
func isChecksum(e *hclsyntax.FunctionCallExpr) bool {
	digests := []string{"md5", "sha1", "sha256", "sha512", "base64sha256", "base64sha512"}
	return slices.Contains(digests, e.Name) && slices.ContainsFunc(e.Variables(), func(t hcl.Traversal) bool { return t.RootName() == "local" })
}

func (s Scope) invoke(name string, args []value.Value) value.Value {
	cost := 0
	for _, arg := range args {
		cost += arg.Size() / nodesPerStep
	}
	if !s.spend(cost) {
		return value.OverLimit(tooManySteps)
	}
	var result value.Value
	if function := s.functions[name]; function != nil {
		result = function(args)
	} else {
		result = funcs.Call(files{s}, name, args)
	}
	s.spend(building(result))
	// An unknown from known arguments, such as a file that is not there, may be a failure too.
	if result.Kind() != value.Error && funcs.MayFail(name, args) || result.Opaque() && !slices.ContainsFunc(args, partial) {
		s.risks++
	}
	return result
}

// building returns the steps that it took to build the result of a function, in time or in memory.
func building(result value.Value) int {
	if _, exceeded := result.Exceeded(); exceeded {
		return maxSteps / 20
	}
	if result.Kind() == value.Text {
		return result.Size()
	}
	if result.Site() != nil {
		return 0 // It was selected.
	}
	members, _ := result.Len()
	return members*stepsPerMember/2 + result.Size()/nodesPerStep
}

func partial(v value.Value) bool {
	return !v.Known()
}

// attempt evaluates an expression, and says whether it succeeds.
func (s Scope) attempt(expr hclsyntax.Expression) (value.Value, value.Truth) {
	risks := s.risks
	s.attempts++
	v := s.Eval(expr)
	s.attempts--
	risked := s.risks != risks
	s.risks = risks
	switch {
	case v.Kind() == value.Error:
		return v, value.No
	case risked:
		return v, value.Maybe
	}
	return v, value.Yes
}

func (s Scope) try(e *hclsyntax.FunctionCallExpr) value.Value {
	var candidates []value.Value
	for _, arg := range e.Args {
		v, succeeds := s.attempt(arg)
		if succeeds == value.No {
			continue
		}
		if candidates = append(candidates, v); succeeds == value.Yes {
			return s.oneOf(candidates, e)
		}
	}
	if len(candidates) == 0 {
		return value.Errorf("every argument of try fails")
	}
	s.risks++
	return s.oneOf(candidates, e)
}

func (s Scope) oneOf(candidates []value.Value, e hclsyntax.Expression) value.Value {
	if len(candidates) == 1 {
		return candidates[0]
	}
	return s.placed(value.Fresh("try", candidates...), e, candidates...)
}

func (s Scope) can(expr hclsyntax.Expression) value.Value {
	v, succeeds := s.attempt(expr)
	if succeeds == value.Maybe {
		return value.Fresh("can", v).WithShape(value.Shape{Type: value.BoolType, NotNull: true})
	}
	return value.NewBool(succeeds == value.Yes)
}
