package checks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/internal/nearest"
)

// ParseSettings reads a settings file. On an error, which names the line and the cause, it returns the defaults.
func ParseSettings(data []byte) (Settings, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		bad := &settingsError{line: 1, cause: strings.TrimPrefix(err.Error(), "yaml: ")}
		if _, err := fmt.Sscanf(bad.cause, "line %d:", &bad.line); err == nil {
			_, bad.cause, _ = strings.Cut(bad.cause, ": ")
		}
		bad.cause = "not valid YAML: " + bad.cause
		return Settings{}, bad
	}
	if len(document.Content) == 0 {
		return Settings{}, nil
	}
	var p settingsParser
	p.eachEntry(document.Content[0], "the settings", p.setting)
	if p.err != nil {
		return Settings{}, p.err
	}
	return p.Settings, nil
}

type settingsError struct {
	line  int
	cause string
}

func (e *settingsError) Error() string {
	return fmt.Sprintf("%s:%d: %s", SettingsPath, e.line, e.cause)
}

// settingsParser fills in Settings and keeps the first error.
type settingsParser struct {
	Settings
	err *settingsError
}

var settingsKeys = []string{"version", "fail_on", "rules", "exclude", "environments", "suggestions", "drafts", "new_ignores"}

func (p *settingsParser) setting(key, value *yaml.Node) {
	switch key.Value {
	case "version":
		p.oneOf(value, key.Value, "1")
	case "fail_on":
		p.FailOn = Severity(p.oneOf(value, key.Value, "error", "warning", "notice", "never"))
	case "rules":
		p.Rules = map[string]Severity{}
		p.eachEntry(value, key.Value, p.rule)
	case "exclude":
		p.eachString(value, key.Value, p.exclude)
	case "environments":
		p.Environments = map[string][]string{}
		p.eachEntry(value, key.Value, p.environment)
	case "suggestions":
		p.NoSuggestions = !p.boolean(value, key.Value)
	case "drafts":
		p.Drafts = p.boolean(value, key.Value)
	case "new_ignores":
		p.FailOnNewIgnores = p.oneOf(value, key.Value, "allow", "fail") == "fail"
	default:
		p.fail(key, "unknown key %q; the nearest is %q", key.Value, nearest.Match(key.Value, settingsKeys))
	}
}

func (p *settingsParser) rule(key, value *yaml.Node) {
	if _, err := catalog.Find(key.Value); err != nil {
		p.fail(key, "%v", err)
	}
	p.Rules[key.Value] = Severity(p.oneOf(value, key.Value, "off", "error", "warning", "notice"))
}

func (p *settingsParser) exclude(glob *yaml.Node) {
	if !doublestar.ValidatePattern(glob.Value) {
		p.fail(glob, "%q is not a valid glob", glob.Value)
	}
	p.Exclude = append(p.Exclude, glob.Value)
}

func (p *settingsParser) environment(key, value *yaml.Node) {
	files := []string{}
	p.eachString(value, key.Value, func(file *yaml.Node) { files = append(files, file.Value) })
	p.Environments[path.Clean(key.Value)] = files
}

func (p *settingsParser) eachEntry(node *yaml.Node, name string, visit func(key, value *yaml.Node)) {
	if !p.hasKind(node, yaml.MappingNode, name+" must be a map of keys to values") {
		return
	}
	seen := map[string]bool{}
	for entry := range slices.Chunk(node.Content, 2) {
		if seen[entry[0].Value] {
			p.fail(entry[0], "%q is set twice", entry[0].Value)
		}
		seen[entry[0].Value] = true
		visit(entry[0], followAlias(entry[1]))
	}
}

func (p *settingsParser) eachString(node *yaml.Node, name string, visit func(item *yaml.Node)) {
	complaint := name + " must be a list of paths"
	if !p.hasKind(node, yaml.SequenceNode, complaint) {
		return
	}
	for _, item := range node.Content {
		if item = followAlias(item); p.hasKind(item, yaml.ScalarNode, complaint) {
			visit(item)
		}
	}
}

// hasKind lets a key with no value pass, as one whose entries have all been commented out.
func (p *settingsParser) hasKind(node *yaml.Node, kind yaml.Kind, complaint string) bool {
	if node.Tag == "!!null" {
		return false
	}
	if node.Kind != kind {
		p.fail(node, "%s", complaint)
	}
	return node.Kind == kind
}

func (p *settingsParser) oneOf(node *yaml.Node, name string, choices ...string) string {
	if !slices.Contains(choices, node.Value) {
		p.fail(node, "%s cannot be %q; use one of: %s", name, node.Value, strings.Join(choices, ", "))
	}
	return node.Value
}

func (p *settingsParser) boolean(node *yaml.Node, name string) (value bool) {
	if node.Tag == "!!null" || node.Decode(&value) != nil {
		p.fail(node, "%s cannot be %q; use true or false", name, node.Value)
	}
	return value
}

func (p *settingsParser) fail(at *yaml.Node, format string, args ...any) {
	if p.err == nil {
		p.err = &settingsError{line: at.Line, cause: fmt.Sprintf(format, args...)}
	}
}

func followAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
