//go:build integration

package fixes

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// fixture is a tree made ready to be validated offline, as child modules of a shared root.
// It is read here with the HCL library alone, so that a fault of ekscheck's loader cannot hide one of a fix.
type fixture struct {
	files ruletest.Files
	// needs holds the versions that the code allows of each provider that it uses.
	needs map[string]versions.Range
	// roots holds the folders that no other calls, each with the arguments for its variables.
	roots map[string]map[string]string
}

// errInit marks a fault of the code that the stubs and the overridden providers would hide.
var errInit = errors.New("terraform init would fail")

// newFixture fails, with the reason, for a tree that calls a module for which there is no stub.
func newFixture(files ruletest.Files) (*fixture, error) {
	f := &fixture{files: maps.Clone(files), needs: map[string]versions.Range{}, roots: map[string]map[string]string{}}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tf.json") {
			f.roots[path.Dir(name)] = map[string]string{}
		}
	}
	code := strings.Join(slices.Collect(maps.Values(files)), "\n")
	for _, name := range names {
		if strings.HasSuffix(name, ".tf.json") && strings.Contains(files[name], `"module"`) {
			return nil, errors.New("a module call in JSON cannot be pointed at a stub")
		}
		if strings.HasSuffix(name, ".tf") {
			if err := f.adapt(name, code); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range names {
		switch {
		case path.Base(name) == ".terraform.lock.hcl":
			f.lock(parse(files[name]).Body())
		case path.Base(name) == "terraform.tfvars", strings.HasSuffix(name, ".auto.tfvars"):
			for variable, value := range parse(files[name]).Body().Attributes() {
				f.pass(path.Dir(name), variable, sourceOf(value))
			}
		}
	}
	return f, nil
}

// bareFile matches a call that reads a file by a path from the working directory, which is now the shared root's.
var bareFile = regexp.MustCompile(`\b(file|filebase64|templatefile)\("([\w.])`)

// adapt notes what a file needs, and points its registry modules at stubs.
func (f *fixture) adapt(name, code string) error {
	f.files[name] = bareFile.ReplaceAllString(f.files[name], `$1("$${path.module}/$2`)
	file, dir := parse(f.files[name]), path.Dir(name)
	for _, block := range file.Body().Blocks() {
		label, body := append(block.Labels(), "")[0], block.Body()
		switch block.Type() {
		case "resource", "data", "ephemeral":
			f.need(strings.Split(label, "_")[0], "")
		case "provider":
			f.need(label, literal(body, "version").text())
		case "terraform":
			f.needRequired(body)
		case "variable":
			if body.GetAttribute("default") == nil {
				f.pass(dir, label, "var.unknown")
			}
		case "module":
			if err := f.adaptCall(dir, label, body, code); err != nil {
				return err
			}
			f.files[name] = string(file.Bytes())
		}
	}
	return nil
}

func (f *fixture) adaptCall(dir, label string, call *hclwrite.Body, code string) error {
	source := literal(call, "source").text()
	if strings.HasPrefix(source, ".") {
		delete(f.roots, path.Join(dir, source))
		return nil
	}
	api, err := resolve(source, literal(call, "version").text())
	if err != nil {
		return err
	}
	for _, name := range api.Providers() {
		if allowed, used := f.needs[name]; used || name == "aws" {
			f.needs[name] = allowed.Intersect(api.Requires(name))
		}
	}
	f.files[path.Join(dir, ".stubs", label, "main.tf")] = stub(api, code)
	call.SetAttributeValue("source", cty.StringVal("./.stubs/"+label))
	call.RemoveAttribute("version")
	return nil
}

func (f *fixture) needRequired(terraform *hclwrite.Body) {
	required := terraform.FirstMatchingBlock("required_providers", nil)
	if required == nil {
		return
	}
	for name := range required.Body().Attributes() {
		entry := literal(required.Body(), name)
		f.need(entry.providerType(name), entry.version())
	}
}

func (f *fixture) need(name, constraint string) {
	if name != "terraform" {
		allowed, _ := versions.ParseRange(constraint)
		f.needs[name] = f.needs[name].Intersect(allowed)
	}
}

// lock narrows the needs to the locked versions, but for those that the code no longer allows: init -upgrade replaces them.
func (f *fixture) lock(lockFile *hclwrite.Body) {
	for _, block := range lockFile.Blocks() {
		name, locked := path.Base(block.Labels()[0]), literal(block.Body(), "version").text()
		if f.needs[name].Allows(versions.MustParse(locked)) {
			f.need(name, locked)
		}
	}
}

func (f *fixture) pass(dir, variable, value string) {
	if arguments, isRoot := f.roots[dir]; isRoot {
		arguments[variable] = value
	}
}

// choose picks for each provider the newest installed release of a major version that the code allows.
// Those that the code does not use are there too, so that more fixtures share a choice.
func (f *fixture) choose(installed map[string][]provider) ([]provider, error) {
	for name, allowed := range f.needs {
		if allowed.Empty() {
			return nil, fmt.Errorf("%w: the constraints on the provider %s contradict each other", errInit, name)
		}
		if installed[name] == nil {
			return nil, fmt.Errorf("the provider %s is not installed", name)
		}
	}
	var chosen []provider
	for _, name := range slices.Sorted(maps.Keys(installed)) {
		allowed := f.needs[name]
		i := slices.IndexFunc(installed[name], func(p provider) bool {
			return !allowed.Intersect(versions.MustParseRange(fmt.Sprintf("~> %d.0", p.version.Major()))).Empty()
		})
		if i < 0 {
			return nil, fmt.Errorf("the provider %s %s is not installed", name, allowed)
		}
		chosen = append(chosen, installed[name][i])
	}
	return chosen, nil
}

// calls is the code with which the shared root calls the fixture in its folder.
func (f *fixture) calls(folder string) string {
	var out strings.Builder
	for i, dir := range slices.Sorted(maps.Keys(f.roots)) {
		fmt.Fprintf(&out, "module \"%s_%d\" {\n  source = %q\n", folder, i, "./"+path.Join(folder, dir))
		for variable, value := range f.roots[dir] {
			fmt.Fprintf(&out, "  %s = %s\n", variable, value)
		}
		out.WriteString("}\n")
	}
	return out.String()
}
