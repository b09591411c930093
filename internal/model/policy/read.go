package policy

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	documentType = "data.aws_iam_policy_document"
	// maxMerged is the most documents that are followed into one policy.
	maxMerged = 100
)

// Read returns the policy that an argument holds. Null is the empty policy.
func Read(v value.Value) Document {
	budget := maxMerged
	return read(v, &budget)
}

// ReadAll returns the policies of a list as one.
func ReadAll(list value.Value) Document {
	var all Document
	for _, v := range list.Elements() {
		all = all.With(Read(v))
	}
	return all
}

func read(v value.Value, budget *int) Document {
	if *budget--; *budget < 0 {
		return Document{Open: true}
	}
	if v.IsEmpty() == value.Yes {
		return Document{}
	}
	source, _ := eval.Referent(v, func(o *eval.Object, attribute string) bool {
		return o.Type == documentType && (attribute == "json" || attribute == "minified_json")
	})
	if source != nil {
		return readDataSource(source.Args, budget)
	}
	return readJSON(decode.JSON(v))
}

func readJSON(body value.Value) Document {
	d := Document{List: body.Get("Statement"), Open: body.Kind() != value.Map || body.Get("Statement").Unset()}
	for _, s := range body.Blocks("Statement") {
		if s.Kind() != value.Map || !s.Get("NotPrincipal").Unset() {
			d.Open = true
			continue
		}
		statement := Statement{Source: s, Sid: s.Get("Sid"), Effect: s.Get("Effect"), Actions: s.Get("Action"), NotActions: s.Get("NotAction")}
		principals := s.Get("Principal")
		if principals.Kind() == value.Text {
			statement.Principals = []Principal{{principals, principals}}
		}
		for _, principal := range principals.Entries() {
			statement.Principals = append(statement.Principals, Principal{principal.Key, principal.Value})
		}
		for _, operator := range s.Get("Condition").Entries() {
			for _, test := range operator.Value.Entries() {
				statement.Conditions = append(statement.Conditions, Condition{Operator: operator.Key, Key: test.Key, Written: test.Value})
			}
		}
		d.Statements = append(d.Statements, statement)
	}
	return d
}

func readDataSource(args value.Value, budget *int) Document {
	d := Document{List: args}
	for _, source := range slices.Concat(args.Get("source_json").Elements(), args.Get("source_policy_documents").Elements()) {
		d = d.With(read(source, budget))
	}
	d = d.overriddenBy(FromBlocks(args.Get("statement")))
	for _, override := range slices.Concat(args.Get("override_policy_documents").Elements(), args.Get("override_json").Elements()) {
		d = d.overriddenBy(read(override, budget))
	}
	return d
}

// overriddenBy merges a document whose statements replace those with the same Sid.
func (d Document) overriddenBy(other Document) Document {
	d.Statements = slices.DeleteFunc(slices.Clone(d.Statements), func(s Statement) bool {
		replaces := func(o Statement) bool { return value.Same(o.Sid, s.Sid) }
		return s.Sid.IsEmpty() == value.No && slices.ContainsFunc(other.Statements, replaces)
	})
	return d.With(other)
}

// FromBlocks reads statements in the form of a policy document's blocks, which modules take as a list or a map too.
func FromBlocks(statements value.Value) Document {
	var d Document
	for _, s := range statements.Elements() {
		if s.Kind() != value.Map || s.Get("not_principals").IsEmpty() != value.Yes {
			d.Open = true
			continue
		}
		statement := Statement{
			Source: s, Sid: s.Get("sid"), Effect: s.Get("effect").Or(allow),
			Actions: s.Get("actions"), NotActions: s.Get("not_actions"),
			Conditions: ConditionsFromBlocks(s.Get("condition").Or(s.Get("conditions"))),
		}
		for _, principal := range s.Blocks("principals") {
			statement.Principals = append(statement.Principals, Principal{principal.Get("type"), principal.Get("identifiers")})
		}
		d.Statements = append(d.Statements, statement)
	}
	return d
}

// ConditionsFromBlocks reads a list of objects with test, variable and values. As the AWS provider does, it joins the
// values of those that have the same test and variable.
func ConditionsFromBlocks(list value.Value) []Condition {
	blocks := list.Elements()
	if list.Kind() == value.Map && !list.Get("test").Unset() {
		blocks = []value.Value{list}
	}
	var conditions []Condition
	for _, c := range blocks {
		next := Condition{Operator: c.Get("test"), Key: c.Get("variable"), Written: c.Get("values")}
		i := slices.IndexFunc(conditions, func(o Condition) bool { return value.Same(o.Operator, next.Operator) && value.Same(o.Key, next.Key) })
		if i < 0 {
			conditions = append(conditions, next)
			continue
		}
		first := conditions[i].Written
		conditions[i].Written = value.NewList(slices.Concat(first.Elements(), next.Written.Elements())...).At(first.Site())
	}
	return conditions
}
