//go:build integration

package fixes

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// unknown declares var.unknown. Terraform validates with every variable unknown, so this one passes for any type or attribute.
const unknown = "variable \"unknown\" {\n  default = null\n}\n"

var gitSource = regexp.MustCompile(`github\.com[/:]([\w-]+)/terraform-aws-([\w-]+)(?:\.git)?(//[^?]+)?\?ref=v?([\d.]+)$`)

// resolve gives the interface of the release that a source and a version constraint select.
func resolve(source, constraint string) (facts.Interface, error) {
	if git := gitSource.FindStringSubmatch(source); git != nil {
		source, constraint = git[1]+"/"+git[2]+"/aws"+git[3], git[4]
	}
	pkg, subdir, _ := strings.Cut(strings.TrimPrefix(source, "registry.terraform.io/"), "//")
	module := facts.Module(pkg)
	if module == nil {
		return facts.Interface{}, fmt.Errorf("no facts about the module %s", source)
	}
	allowed, _ := versions.ParseModuleRange(constraint)
	if release, ok := module.Resolve(allowed); ok {
		if api, ok := release.At(subdir); ok {
			return api, nil
		}
	}
	return facts.Interface{}, fmt.Errorf("%w: no release %s has %s", errInit, constraint, source)
}

// stub writes a module with an interface's variables and outputs.
// It leaves out the optional ones that the caller's code never names, which would only slow Terraform down.
func stub(api facts.Interface, caller string) string {
	var out strings.Builder
	out.WriteString(unknown)
	for _, in := range api.Inputs() {
		if !in.Required && !strings.Contains(caller, in.Name) {
			continue
		}
		fmt.Fprintf(&out, "variable %q {\n  type = %s\n  nullable = %t\n", in.Name, in.Type, in.Nullable)
		if !in.Required {
			fmt.Fprintf(&out, "  default = %s\n", strings.NewReplacer("${", "$${", "%{", "%%{").Replace(in.Default))
		}
		out.WriteString("}\n")
	}
	for _, name := range api.Outputs() {
		if strings.Contains(caller, name) {
			fmt.Fprintf(&out, "output %q {\n  value = var.unknown\n}\n", name)
		}
	}
	return out.String()
}
