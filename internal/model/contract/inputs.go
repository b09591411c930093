package contract

import (
	"slices"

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

// DroppedInputs returns the inputs of a Terragrunt unit that a major has renamed or replaced, and that Terraform
// therefore ignores.
func (c Call) DroppedInputs() []UnknownInput {
	if !c.Unit {
		return nil
	}
	var found []UnknownInput
	for _, name := range namesIn(c.Args) {
		successor := c.Interface.InputSuccessor(name)
		if c.takes(name) || successor.Name == "" && successor.Note == "" {
			continue
		}
		if !c.Args.Get(name).Unset() && !c.Args.Get(successor.Name).Written() {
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
