// Package terraform reads one commit of a repository: its files, parsed under guard, and the modules that they form.
// It evaluates nothing.
package terraform

import "github.com/hashicorp/hcl/v2/hclsyntax"

// Module is one folder of configuration, with override files merged in. JSON files have the same syntax tree as
// native ones. Every range in it names its file by the path in the repository, symbolic links resolved.
type Module struct {
	Dir   string
	Files []*File
	// Incomplete is true when a file could not be parsed or read, so that the module may declare more.
	Incomplete bool

	Variables map[string]*hclsyntax.Block
	Locals    map[string]*hclsyntax.Attribute
	Outputs   map[string]*hclsyntax.Block
	// Resources holds the resource and data blocks, in the order of the files.
	Resources []*hclsyntax.Block
	Calls     []*Call
	Providers []*hclsyntax.Block
	// Settings holds the terraform blocks.
	Settings                []*hclsyntax.Block
	Moved, Removed, Imports []*hclsyntax.Block
}

// Call is a module block.
type Call struct {
	Name   string
	Block  *hclsyntax.Block
	Source Source
}

// Source is where a module call takes its code from.
type Source struct {
	// Dir is the folder in the repository of a local module, and empty for any other.
	Dir string
	// Package is the lower-case registry address, such as "terraform-aws-modules/eks/aws". A git source has it too
	// when it is that module's own repository. For any other it is empty.
	Package string
	// Subdir is the folder inside the package, such as "modules/karpenter".
	Subdir string
	// Git is true when the source is a repository, whose Ref then stands in for the version argument.
	Git bool
	Ref string
}

// File is one file of the repository.
type File struct {
	Path  string
	Bytes []byte
	// Body is nil for a file that is not HCL, or that did not parse.
	Body *hclsyntax.Body
}
