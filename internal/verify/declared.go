package verify

import (
	"fmt"
	"path"
	"slices"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// Declaration is a name that a module can declare only once.
type Declaration struct{ Dir, Name string }

// Declared holds what the fixes offered so far declare. Fixes are accepted in batches, so no two may add one name.
type Declared map[Declaration]*Proposal

// Claim records a fix's declarations, unless another fix has one of them.
func (d Declared) Claim(p *Proposal, declarations []Declaration) error {
	for _, declaration := range declarations {
		if other := d[declaration]; other != nil && !slices.Equal(other.Edits, p.Edits) {
			return fmt.Errorf("the fix for %s also adds %s, and goes first", other.Claims[0].Address, declaration.Name)
		}
	}
	for _, declaration := range declarations {
		d[declaration] = p
	}
	return nil
}

// added returns what the files declare in one tree and did not in the other.
func added(before, after *terraform.Tree, paths []string) []Declaration {
	var declarations []Declaration
	for _, name := range paths {
		known := declaredNames(before, name)
		for _, declared := range declaredNames(after, name) {
			if !slices.Contains(known, declared) {
				declarations = append(declarations, Declaration{path.Dir(name), declared})
			}
		}
	}
	return declarations
}

func declaredNames(tree *terraform.Tree, name string) []string {
	if !terraform.IsConfig(name) {
		return nil
	}
	file, _ := tree.Parsed(name)
	if file.Body == nil {
		return nil
	}
	var names []string
	for _, block := range file.Body.Blocks {
		if block.Type == "locals" {
			for _, local := range terraform.Arguments(block.Body) {
				names = append(names, "local."+local.Name)
			}
		} else if len(block.Labels) > 0 {
			names = append(names, terraform.Address(block))
		}
	}
	return names
}
