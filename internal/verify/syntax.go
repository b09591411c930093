package verify

import (
	"errors"
	"path"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// parses returns why Terraform could not read a file. Other files, such as manifests, are judged by the rules alone.
func parses(tree *terraform.Tree, name string) error {
	if !terraform.IsConfig(name) && !terraform.IsVarFile(name) && path.Ext(name) != ".hcl" {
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
