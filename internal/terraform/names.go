package terraform

import (
	"path"
	"slices"
	"strings"
)

// configFiles returns the paths of the files in dir that make up its module.
func (t *Tree) configFiles(dir string) (primary, overrides []string) {
	for _, name := range t.index.folders[dir] {
		if !IsConfig(name) || t.shadowed(name) {
			continue
		}
		if IsOverride(name) {
			overrides = append(overrides, name)
		} else {
			primary = append(primary, name)
		}
	}
	return primary, overrides
}

// shadowed reports whether OpenTofu reads a .tofu file in place of this one.
func (t *Tree) shadowed(name string) bool {
	native := strings.TrimSuffix(name, ".json")
	stem, isTF := strings.CutSuffix(native, ".tf")
	return isTF && t.index.entries[stem+".tofu"+name[len(native):]] != nil
}

// IsConfig reports whether Terraform or OpenTofu loads a file of this name as part of a module.
func IsConfig(name string) bool {
	ext := path.Ext(strings.TrimSuffix(name, ".json"))
	return (ext == ".tf" || ext == ".tofu") && !strings.HasPrefix(path.Base(name), ".")
}

// IsVarFile reports whether the name is that of a file of variable values.
func IsVarFile(name string) bool {
	return path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars"
}

// IsNative reports whether the name is that of a file in HCL's native syntax.
func IsNative(name string) bool {
	return slices.Contains([]string{".tf", ".tofu", ".tfvars", ".hcl"}, path.Ext(name))
}

// IsHCL reports whether Terraform or Terragrunt parses a file of this name, in either syntax.
func IsHCL(name string) bool { return IsConfig(name) || IsVarFile(name) || path.Ext(name) == ".hcl" }

// IsOverride reports whether a file of configuration is merged into the others of its module.
func IsOverride(name string) bool {
	base := strings.TrimSuffix(path.Base(name), ".json")
	stem := strings.TrimSuffix(base, path.Ext(base))
	return stem == "override" || strings.HasSuffix(stem, "_override")
}
