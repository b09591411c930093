package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/value"
)

var operatorNames = map[*hclsyntax.Operation]string{
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/",
	hclsyntax.OpModulo: "%", hclsyntax.OpNegate: "negate", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalOr: "||", hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
}

// operand evaluates an expression that must be of type t and not null.
func (s Scope) operand(expr hclsyntax.Expression, t *value.Type) value.Value {
	v := s.Eval(expr)
	if v.Unset() {
		return value.Errorf("an operand is null")
	}
	if !v.Known() && (v.Type() != t.Kind || v.IsSet() != value.Yes) {
		s.risks++
	}
	return v.Convert(t)
}

func (s Scope) condition(expr hclsyntax.Expression) value.Value {
	return s.operand(expr, value.BoolType)
}

func (s Scope) conditional(e *hclsyntax.ConditionalExpr) value.Value {
	condition := s.condition(e.Condition)
	if condition.Kind() == value.Error {
		return condition
	}
	switch condition.Truth() {
	case value.Yes:
		return s.branch(e.TrueResult, e.FalseResult, condition)
	case value.No:
		return s.branch(e.FalseResult, e.TrueResult, condition)
	}
	yes, no := s.Eval(e.TrueResult), s.Eval(e.FalseResult)
	if value.Same(yes, no) {
		return yes
	}
	if _, failed := failure(yes, no); failed || !fit(yes, no) {
		s.risks++
	}
	shape := value.Shape{NotNull: yes.IsSet().And(no.IsSet()) == value.Yes, NotEmpty: yes.IsEmpty().Or(no.IsEmpty()) == value.No}
	if yes.Type() == no.Type() && yes.Type().Primitive() {
		shape.Type = &value.Type{Kind: yes.Type()}
	}
	return s.placed(s.risky(value.Computed("?:", condition, yes, no).WithShape(shape)), e, condition, yes, no)
}

// branch evaluates the chosen side of a conditional. Of the other only the type matters: it may make the result a
// string or a list, or not fit at all, which try and can would see.
func (s Scope) branch(chosen, other hclsyntax.Expression, condition value.Value) value.Value {
	v := s.Eval(chosen)
	if t := v.Type(); t != value.Bool && t != value.Number && t != value.Set && !mixed(v) && s.attempts == 0 {
		return withKey(v, condition)
	}
	risks := s.risks
	unchosen := s.Eval(other)
	if s.risks = risks; !fit(v, unchosen) {
		s.risks++
	}
	switch {
	case v.Type().Primitive() && unchosen.Type() == value.Text:
		v = v.Convert(value.StringType)
	case v.Kind() == value.Set && unchosen.Opaque() && unchosen.Type() == value.List:
		v = v.Convert(&value.Type{Kind: value.List})
	case mixed(v) && unchosen.Kind() == v.Kind() && !value.Same(keysOf(v), keysOf(unchosen)):
		// Objects or tuples of different shapes meet in a map or a list, whose members have one type.
		v = v.Convert(&value.Type{Kind: v.Kind()})
	}
	return withKey(v, condition)
}

// mixed reports whether v is a small object or tuple with both strings and numbers or bools in it.
func mixed(v value.Value) bool {
	const small = 100
	if v.Kind() != value.Map && v.Kind() != value.List || !v.Known() || v.Size() > small {
		return false
	}
	has := func(kind value.Kind) bool {
		return slices.ContainsFunc(v.Elements(), func(member value.Value) bool { return member.Kind() == kind })
	}
	return has(value.Text) && (has(value.Number) || has(value.Bool))
}

func keysOf(v value.Value) value.Value { return value.NewList(v.Keys()...) }

// fit reports whether the two sides of a conditional certainly have a type in common.
func fit(a, b value.Value) bool {
	x, y := min(a.Type(), b.Type()), max(a.Type(), b.Type())
	switch {
	case x == value.Null:
		return true
	case x.Primitive():
		return x == y || y == value.Text
	}
	sameFamily := x == y || x == value.List && y == value.Set
	return sameFamily && a.IsEmpty().Or(b.IsEmpty()) == value.Yes
}

func (s Scope) unary(e *hclsyntax.UnaryOpExpr) value.Value {
	t := value.NumberType
	if e.Op == hclsyntax.OpLogicalNot {
		t = value.BoolType
	}
	operand := s.operand(e.Val, t)
	return s.placed(s.apply(e.Op, operand), e, operand)
}

func (s Scope) binary(e *hclsyntax.BinaryOpExpr) value.Value {
	switch e.Op {
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		left, right := s.Eval(e.LHS), s.Eval(e.RHS)
		if !s.spend(comparing(left, right) / nodesPerStep) {
			return value.OverLimit(tooManySteps)
		}
		return s.placed(compare(e.Op, left, right), e, left, right)
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		left, right := s.condition(e.LHS), s.condition(e.RHS)
		return s.placed(s.logical(e.Op, left, right), e, left, right)
	}
	left, right := s.operand(e.LHS, value.NumberType), s.operand(e.RHS, value.NumberType)
	return s.placed(s.apply(e.Op, left, right), e, left, right)
}

func (s Scope) logical(op *hclsyntax.Operation, left, right value.Value) value.Value {
	decisive := op == hclsyntax.OpLogicalOr
	_, failed := failure(left, right)
	for _, side := range []value.Value{left, right} {
		if b, known := side.Bool(); known && b == decisive {
			// Whether the other side's failure counts depends on the version of Terraform.
			if failed {
				s.risks++
			}
			return value.NewBool(decisive)
		}
	}
	if failed && (left.Kind() == value.Unknown || right.Kind() == value.Unknown) {
		return s.risky(value.Fresh(operatorNames[op], left, right))
	}
	return s.apply(op, left, right)
}

// comparing returns how many nodes a comparison visits. Text with holes is taken apart, whatever it is compared with.
func comparing(a, b value.Value) int {
	if a.Kind() == value.Text && !a.Known() || b.Kind() == value.Text && !b.Known() {
		return nodesPerStep * (a.Size() + b.Size())
	}
	return min(a.Size(), b.Size())
}

func compare(op *hclsyntax.Operation, left, right value.Value) value.Value {
	if err, failed := failure(left, right); failed {
		return err
	}
	equal := value.Equal(left, right)
	// Terraform also compares types, and those of collections and of a conditional's result are not tracked.
	if equal == value.Yes && (left.Kind() != right.Kind() || left.Kind() >= value.List && left.Kind() <= value.Map) {
		equal = value.Maybe
	}
	if equal == value.Maybe {
		return value.Computed(operatorNames[op], left, right).WithShape(value.Shape{Type: value.BoolType, NotNull: true})
	}
	return value.NewBool((equal == value.Yes) == (op == hclsyntax.OpEqual))
}

// apply hands an operation to cty when its operands are known.
func (s Scope) apply(op *hclsyntax.Operation, operands ...value.Value) value.Value {
	if err, failed := failure(operands...); failed {
		return err
	}
	args, sensitive := make([]cty.Value, len(operands)), false
	for i, operand := range operands {
		if !operand.Known() {
			shape := value.Shape{Type: value.NumberType, NotNull: true}
			if op.Type == cty.Bool {
				shape.Type = value.BoolType
			}
			return value.Computed(operatorNames[op], operands...).WithShape(shape)
		}
		args[i], sensitive = operand.Cty(), sensitive || operand.Sensitive()
	}
	result, err := op.Impl.Call(args)
	if err != nil {
		return value.Errorf("the operator %s cannot take these operands", operatorNames[op])
	}
	if sensitive {
		return value.FromCty(result).MarkSensitive()
	}
	return value.FromCty(result)
}
