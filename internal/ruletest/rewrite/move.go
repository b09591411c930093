package rewrite

import (
	"fmt"
	"math/rand/v2"
	"path"
	"strings"

	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/terraform"
)

// RenameAndMove is Rename as a change to what is deployed: moved blocks keep the state.
func RenameAndMove(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool) {
	renamed, ok := Rename(files, random)
	return withMoves(files, renamed, func(address string) string { return address + suffix }), ok && !hasMoves(files)
}

// MoveIntoModule is the same for IntoModule.
func MoveIntoModule(files ruletest.Files, random *rand.Rand) (ruletest.Files, bool) {
	wrapped, ok := IntoModule(files, random)
	return withMoves(files, wrapped, func(address string) string { return "module.inner." + address }), ok && !hasMoves(files)
}

func withMoves(before, after ruletest.Files, to func(address string) string) ruletest.Files {
	root, _ := parseRoot(before)
	var moves strings.Builder
	for _, f := range root {
		for _, block := range f.body.Blocks {
			if block.Type == "resource" || block.Type == "module" {
				fmt.Fprintf(&moves, "moved {\nfrom = %s\nto = %s\n}\n", terraform.Address(block), to(terraform.Address(block)))
			}
		}
	}
	return after.With(ruletest.Files{"moves.tf": moves.String()})
}

// hasMoves reports whether the root already speaks of addresses in the state, which a rewrite would have to chain.
func hasMoves(files ruletest.Files) bool {
	root, _ := parseRoot(files)
	for _, f := range root {
		for _, block := range f.body.Blocks {
			if block.Type == "moved" || block.Type == "import" || block.Type == "removed" {
				return true
			}
		}
	}
	return false
}

// IntoFolder moves all but the repository's own settings one folder down.
func IntoFolder(files ruletest.Files, _ *rand.Rand) (ruletest.Files, bool) {
	result := ruletest.Files{}
	for name, text := range files {
		if !strings.HasPrefix(name, ".github/") {
			name = "infra/" + name
		}
		result[name] = text
	}
	return result, true
}

// UnderTerragrunt has a unit run the root where it is. Beside named var files that would be a further deployment.
func UnderTerragrunt(files ruletest.Files, _ *rand.Rand) (ruletest.Files, bool) {
	_, ok := parseRoot(files)
	for name := range files {
		ok = ok && (path.Ext(name) != ".tfvars" || name == "terraform.tfvars")
	}
	return files.With(ruletest.Files{"terragrunt.hcl": "inputs = {}\n"}), ok
}
