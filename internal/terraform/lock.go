package terraform

import (
	"bytes"
	"path"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// LockFile is the name of the file that pins a root's providers.
const LockFile = ".terraform.lock.hcl"

// LockedProvider is one entry of a lock file.
type LockedProvider struct {
	// Source has the form of ProviderRequirement.Source.
	Source  string
	Version versions.Version
	// Expr is the expression that holds Version.
	Expr  hclsyntax.Expression
	Block *hclsyntax.Block
}

// Lock returns the providers in the lock file of dir, in the file's order, or nil if there is none to read.
func (t *Tree) Lock(dir string) []LockedProvider {
	file, ok := t.Parsed(path.Join(dir, LockFile))
	if !ok || file.Body == nil {
		return nil
	}
	var locked []LockedProvider
	for _, block := range file.Body.Blocks {
		text, _ := StringArgument(block.Body, "version")
		if version, ok := versions.Parse(text); ok && block.Type == "provider" && len(block.Labels) == 1 {
			locked = append(locked, LockedProvider{providerSource(block.Labels[0]), version, block.Body.Attributes["version"].Expr, block})
		}
	}
	return locked
}

// withoutHashes blanks the checksums in a lock file, which are most of the cost of parsing it. All else keeps its place.
func withoutHashes(lock []byte) []byte {
	blanked := bytes.Clone(lock)
	for line := range bytes.Lines(blanked) {
		text := bytes.TrimSpace(line)
		if (bytes.HasPrefix(text, []byte(`"zh:`)) || bytes.HasPrefix(text, []byte(`"h1:`))) && bytes.HasSuffix(text, []byte(`",`)) {
			copy(text, bytes.Repeat([]byte(" "), len(text)))
		}
	}
	return blanked
}
