package terragrunt

import (
	"path"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// maxReadConfigs bounds the files that one unit may load with read_terragrunt_config.
const maxReadConfigs = 100

// functions returns those of Terragrunt's functions that the repository alone decides. Any other is unknown.
func (c *config) functions() map[string]eval.Function {
	dir := path.Dir(c.current)
	constant := func(v value.Value) eval.Function { return func([]value.Value) value.Value { return v } }
	functions := map[string]eval.Function{
		"get_terragrunt_dir":          constant(absolute(dir)),
		"get_original_terragrunt_dir": constant(absolute(c.unit.dir())),
		"get_repo_root":               constant(absolute(".")),
		"get_path_from_repo_root":     constant(relative(".", dir)),
		"get_path_to_repo_root":       constant(relative(dir, ".")),
		"get_parent_terragrunt_dir":   c.ofParent(absolute),
		"path_relative_to_include":    c.ofParent(func(parent string) value.Value { return relative(parent, dir) }),
		"path_relative_from_include":  c.ofParent(func(parent string) value.Value { return relative(dir, parent) }),
		"find_in_parent_folders":      c.findInParentFolders,
		"read_terragrunt_config":      c.readConfig,
		"read_tfvars_file":            c.readVarFile,
		"abspath":                     c.abspath,
	}
	for _, name := range []string{"file", "filebase64", "fileexists", "templatefile"} {
		functions[name] = func(args []value.Value) value.Value { return c.callOnFile(name, args) }
	}
	functions["fileset"] = constant(value.Fresh("fileset"))
	return functions
}

// ofParent returns a function of the folder of the included file, which its argument may name.
func (c *config) ofParent(result func(dir string) value.Value) eval.Function {
	return func(args []value.Value) value.Value {
		if len(c.includes) == 0 {
			return result(path.Dir(c.path))
		}
		for _, parent := range c.includes {
			named := len(c.includes) == 1 || len(args) == 1 && args[0].Is(parent.name) == value.Yes
			if named && parent.path != "" {
				return result(path.Dir(parent.path))
			}
		}
		return value.Fresh("the folder of an include")
	}
}

func (c *config) findInParentFolders(args []value.Value) value.Value {
	name, known := File, true
	if len(args) > 0 {
		name, known = args[0].Text()
	}
	if !known {
		return value.Fresh("find_in_parent_folders", args...)
	}
	for dir := path.Dir(c.current); dir != "."; {
		dir = path.Dir(dir)
		candidate := path.Join(dir, name)
		c.unit.Reads = append(c.unit.Reads, candidate)
		if _, found := c.tree.Resolve(candidate); found {
			return absolute(candidate)
		}
	}
	if len(args) > 1 {
		return args[1]
	}
	return value.Fresh("a file that is not in the repository")
}

func (c *config) readConfig(args []value.Value) value.Value {
	name, ok := c.firstPath(path.Dir(c.current), args)
	if !ok {
		return value.Fresh("read_terragrunt_config", args...)
	}
	if _, isFolder := c.tree.Resolve(name); isFolder && !c.tree.Exists(name) {
		name = path.Join(name, File)
	}
	if !c.tree.Exists(name) && len(args) > 1 {
		return args[1]
	}
	if _, started := c.read[name]; !started && len(c.read) < maxReadConfigs {
		c.read[name] = value.Fresh("a cycle")
		c.read[name] = c.load(name, name).exposed()
	}
	if result, ok := c.read[name]; ok {
		return result
	}
	return value.OverLimit("a Terragrunt unit reads too many files")
}

// readVarFile returns a var file as JSON, which decodes to values that still know their lines.
func (c *config) readVarFile(args []value.Value) value.Value {
	name, _ := c.firstPath(c.unit.dir(), args)
	file := c.parsed(name)
	if file == nil || file.Body == nil {
		return value.Fresh("read_tfvars_file", args...)
	}
	scope := c.scope.Sibling(nil, nil)
	var entries []value.Entry
	for _, argument := range terraform.Arguments(file.Body) {
		entries = append(entries, value.Entry{Key: value.NewString(argument.Name), Value: scope.Attribute(argument)})
	}
	values := value.NewMap(entries...)
	return value.Encoded("jsonencode", values, value.Computed("jsonencode", values))
}

func (c *config) abspath(args []value.Value) value.Value {
	if len(args) == 1 && args[0].HasPrefix("/") == value.Yes {
		if name, ok := locate(".", args[0]); ok {
			return absolute(name)
		}
	}
	return value.Fresh("abspath", args...)
}

// callOnFile calls one of Terraform's functions on a path that is absolute, or relative to the file that holds the call.
func (c *config) callOnFile(function string, args []value.Value) value.Value {
	name, ok := c.firstPath(path.Dir(c.path), args)
	if !ok {
		return value.Fresh(function, args...)
	}
	return c.scope.Builtin(function, append([]value.Value{value.NewString(name)}, args[1:]...))
}

// firstPath returns the path that a function's first argument names, and notes that the unit depends on it.
func (c *config) firstPath(dir string, args []value.Value) (string, bool) {
	if len(args) == 0 {
		return "", false
	}
	name, ok := locate(dir, args[0])
	if ok {
		c.unit.Reads = append(c.unit.Reads, name)
	}
	return name, ok
}
