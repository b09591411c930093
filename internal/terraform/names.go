package terraform

import (
	"path"
	"strings"
)

// configFiles returns the paths of the files in dir that make up its module.
func (t *Tree) configFiles(dir string) (primary, overrides []string) {
	for _, name := range t.index.folders[dir] {
		if !IsConfig(name) || t.shadowed(name) {
			continue
		}
		if stem := configStem(name); stem == "override" || strings.HasSuffix(stem, "_override") {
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

func configStem(name string) string {
	base := strings.TrimSuffix(path.Base(name), ".json")
	return strings.TrimSuffix(base, path.Ext(base))
}
