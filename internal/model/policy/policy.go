// Package policy reads IAM policies, however they are written: as JSON text, with jsonencode, or as policy documents.
package policy

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// Document is one policy.
type Document struct {
	Statements []Statement
	// Open is true when the policy has or may have statements that could not be read.
	Open bool
	// List is where another statement would be written: a JSON list, or the body of a policy document.
	List value.Value
}

// Statement is one statement. Its lists are as written, so each may also be a lone string or an unknown: read them
// with Elements.
type Statement struct {
	// Source is the object or block that holds the statement.
	Source     value.Value
	Sid        value.Value
	Effect     value.Value
	Actions    value.Value
	NotActions value.Value
	Principals []Principal
	Conditions []Condition
}

// Principal is the principals of one type: AWS, Service, Federated or *.
type Principal struct {
	Type, IDs value.Value
}

// Condition is one test of one key. Its values are alternatives.
type Condition struct {
	Operator, Key value.Value
	// Written is the list as the code has it, and Prefix is what a module puts before each of its elements.
	Written value.Value
	Prefix  string
	// LikeInput is set where a module fixes the operator, and names the input that it tests with StringLike.
	LikeInput string
}

// Values returns the values as IAM gets them, each with the site of the element that it comes from.
func (c Condition) Values() []value.Value {
	values := c.Written.Elements()
	if c.Prefix != "" {
		for i, v := range values {
			values[i] = value.Concat(value.NewString(c.Prefix), v).At(v.Site())
		}
	}
	return values
}

// Allow returns a statement that a module writes.
func Allow(source value.Value, principal Principal, actions ...string) Statement {
	return Statement{Source: source, Effect: allow, Actions: value.NewStrings(actions...), Principals: []Principal{principal}}
}

var allow = value.NewString("Allow")

// With returns the document with the statements of others added.
func (d Document) With(others ...Document) Document {
	for _, other := range others {
		d.Statements = append(d.Statements[:len(d.Statements):len(d.Statements)], other.Statements...)
		d.Open = d.Open || other.Open
	}
	return d
}

// Any says whether some statement passes the test.
func (d Document) Any(test func(Statement) value.Truth) value.Truth {
	answer := value.Any(d.Statements, test)
	if d.Open {
		return answer.Or(value.Maybe)
	}
	return answer
}

// Allows says whether a statement allows the action, on whatever resource and under whatever condition.
func (d Document) Allows(action string) value.Truth {
	return d.Any(func(s Statement) value.Truth { return s.Allows(action) })
}

// Trusts says whether a statement allows the action to a service, such as "ec2.amazonaws.com".
func (d Document) Trusts(service, action string) value.Truth {
	return d.Any(func(s Statement) value.Truth { return s.Allows(action).And(s.Names(service)) })
}

// Allows says whether the statement is an Allow that covers the action.
func (s Statement) Allows(action string) value.Truth {
	covers := func(pattern value.Value) value.Truth { return CoversAction(pattern, action) }
	if !s.NotActions.Unset() && s.NotActions.IsEmpty() != value.Yes {
		return s.Effect.Is("Allow").And(value.Any(s.NotActions.Elements(), covers).Not())
	}
	return s.Effect.Is("Allow").And(value.Any(s.Actions.Elements(), covers))
}

// serviceDomains end the names of services in the partitions, the usual one first.
var serviceDomains = []string{".amazonaws.com", ".amazonaws.com.cn", ".c2s.ic.gov", ".sc2s.sgov.gov"}

// Names says whether a service, in any partition, is among the statement's principals.
func (s Statement) Names(service string) value.Truth {
	name := strings.TrimSuffix(service, serviceDomains[0])
	return value.Any(s.Principals, func(p Principal) value.Truth {
		named := value.Any(serviceDomains, func(domain string) value.Truth { return p.IDs.Has(name + domain) })
		return p.IDs.Has("*").Or(p.Type.Is("Service").And(named))
	})
}

// CoversAction says whether an action pattern matches an action. Letter case does not count.
func CoversAction(pattern value.Value, action string) value.Truth {
	if text, known := pattern.Text(); known {
		return value.TruthOf(Like(strings.ToLower(text), strings.ToLower(action)))
	}
	return value.TruthOf(Like(strings.ToLower(pattern.Outline("*")), strings.ToLower(action))).And(value.Maybe)
}

// Like reports whether s matches a pattern in which * is any text and ? is any one character.
func Like(pattern, s string) bool {
	p, text := []rune(pattern), []rune(s)
	i, j, star, resume := 0, 0, -1, 0
	for j < len(text) {
		switch {
		case i < len(p) && p[i] == '*':
			star, resume = i, j
			i++
		case i < len(p) && (p[i] == '?' || p[i] == text[j]):
			i, j = i+1, j+1
		case star >= 0:
			resume++
			i, j = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(string(p[i:]), "*") == ""
}
