package verify

import (
	"errors"
	"path"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// IsHCL reports whether a file must parse. Others, such as manifests, are judged by the rules alone.
func IsHCL(name string) bool {
	return terraform.IsConfig(name) || terraform.IsVarFile(name) || path.Ext(name) == ".hcl"
}

func parses(tree *terraform.Tree, name string) error {
	if !IsHCL(name) {
		return nil
	}
	switch file, _ := tree.Parsed(name); {
	case file.Error != nil:
		return file.Error
	case file.Body == nil:
		return errors.New("it is beyond the limits")
	}
	return nil
}
