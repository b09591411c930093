package contract

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/nearest"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// UnknownInput is an input that the call sets and its release lacks.
type UnknownInput struct {
	Name string
	At   value.Value
	History
	Successor facts.Successor

	call Call
}

// UnknownInputs returns the arguments that Terraform refuses, less those that can be newer than the facts.
func (c Call) UnknownInputs() []UnknownInput {
	if !c.HasFolder {
		return nil
	}
	var found []UnknownInput
	for _, argument := range terraform.Arguments(c.Block.Body) {
		if c.takes(argument.Name) || slices.Contains(model.MetaArguments, argument.Name) {
			continue
		}
		input := c.unknownInput(argument.Name, value.Place(argument.NameRange))
		if input.Known() || input.Successor.Name != "" || !c.Release.PastFacts {
			found = append(found, input)
		}
	}
	return found
}

// DroppedInputs returns the inputs of a Terragrunt unit that still have the names of an earlier major, and that
// Terraform therefore ignores.
func (c Call) DroppedInputs() []UnknownInput {
	if !c.Unit {
		return nil
	}
	var found []UnknownInput
	for _, name := range namesIn(c.Args) {
		successor := c.Interface.InputSuccessor(name).Name
		if !c.takes(name) && successor != "" && !c.Args.Get(name).Unset() && !c.Args.Get(successor).Written() {
			found = append(found, c.unknownInput(name, c.Args.Get(name)))
		}
	}
	return found
}

func (c Call) unknownInput(name string, at value.Value) UnknownInput {
	return UnknownInput{name, at, c.historyIn(c.Release.Module().EverInput, name), c.Interface.InputSuccessor(name), c}
}

func (c Call) takes(input string) bool {
	_, declared := c.Interface.Input(input)
	return declared
}

// Resembles returns the input of which the name is a slip of the pen, or "".
func (u UnknownInput) Resembles() string {
	var names []string
	for _, input := range u.call.Interface.Inputs() {
		names = append(names, input.Name)
	}
	return nearest.Typo(u.Name, names)
}

// Rename gives the input the name of its successor, and keeps what it meant where that can be done.
func (u UnknownInput) Rename() edit.Change {
	if u.Successor.Name == "" {
		return edit.Change{}
	}
	given := u.call.Args.Get(u.Name)
	changes := []edit.Change{edit.RenameKey(given, u.Successor.Name)}
	for _, also := range slices.Sorted(maps.Keys(u.Successor.Also)) {
		if argument := u.call.Args.Get(also); !argument.Written() {
			changes = append(changes, edit.Set(argument, u.Successor.Also[also]))
		}
	}
	if object, ok := given.Site().Expr.(*hclsyntax.ObjectConsExpr); ok && len(object.Items) == 0 && u.Name == "cluster_encryption_config" {
		changes = append(changes, edit.Set(given, "null"))
	}
	return edit.All(changes...)
}
