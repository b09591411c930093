package ruletest

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/autofix"
)

// Today is the day on which the cases hold.
var Today = time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)

// AnyRule is the Rule of a case that some rule, no matter which, must catch.
const AnyRule = "any"

// Case is one txtar file.
type Case struct {
	// Name is the file's name without its extension.
	Name string
	Rule string
	// Fixable is true for "fix: yes".
	Fixable bool
	// Base is nil for a case that has no base/.
	Base     Files
	Variants []*Variant

	path    string
	archive *txtar.Archive
}

// Kind is what a variant expects of its rule.
type Kind string

// The kinds, named as their folders are.
const (
	Bad    Kind = "bad"
	Notice Kind = "notice"
	OK     Kind = "ok"
)

// Variant is one tree of a case.
type Variant struct {
	Case *Case
	// Name is the folder's name, such as "ok-unknown".
	Name string
	Kind Kind
	// Files holds the common files too, and no "# want".
	Files Files
	// Fixed holds the files that fixing changes.
	Fixed Files

	wanted []span
}

// Files maps paths to contents.
type Files map[string]string

// FS returns the files as a tree, or nil if they are nil.
func (f Files) FS() fs.FS {
	if f == nil {
		return nil
	}
	tree := fstest.MapFS{}
	for path, text := range f {
		tree[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

// With returns the files with others laid over them.
func (f Files) With(others Files) Files {
	merged := Files{}
	maps.Copy(merged, f)
	maps.Copy(merged, others)
	return merged
}

// All returns the cases of every area. It must be called from a folder of this module, as a test is.
func All() ([]*Case, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return Load(filepath.Join(dir, "rules", "*", "testdata", "*.txtar"))
		}
	}
	return nil, fmt.Errorf("no go.mod above the working directory: %w", fs.ErrNotExist)
}

// Load returns the cases whose paths match a glob.
func Load(glob string) ([]*Case, error) {
	paths, err := filepath.Glob(glob)
	if err != nil {
		return nil, err
	}
	cases := make([]*Case, len(paths))
	for i, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		if cases[i], err = parse(path, archive); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return cases, nil
}

func parse(path string, archive *txtar.Archive) (*Case, error) {
	c := &Case{Name: strings.TrimSuffix(filepath.Base(path), ".txtar"), path: path, archive: archive}
	c.Rule, c.Fixable = c.header("rule"), c.header("fix") == "yes"
	folders := map[string]Files{}
	for _, section := range archive.Files {
		if folder, name, ok := strings.Cut(section.Name, "/"); ok {
			folders[folder] = folders[folder].With(Files{name: string(section.Data)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		marked := folders["common"].With(folders[name])
		switch kind, _, _ := strings.Cut(name, "-"); kind {
		case "common", "fixed":
		case "base":
			c.Base = withoutMarks(marked)
		case string(Bad), string(Notice), string(OK):
			c.Variants = append(c.Variants, &Variant{Case: c, Name: name, Kind: Kind(kind), Files: withoutMarks(marked), wanted: wantedSpans(marked)})
		default:
			return nil, fmt.Errorf("%s/ is not common, base, bad, notice, ok or fixed", name)
		}
	}
	for _, v := range c.Variants {
		v.Fixed = folders[v.fixedFolder()]
	}
	if c.Rule == "" || len(c.Variants) == 0 {
		return nil, fmt.Errorf("a case needs a rule: line and a variant")
	}
	return c, nil
}

func (c *Case) header(key string) string {
	match := regexp.MustCompile(`(?m)^` + key + `: *(\S+)`).FindSubmatch(c.archive.Comment)
	if match == nil {
		return ""
	}
	return string(match[1])
}

func (c *Case) variant(name string) *Variant {
	if i := slices.IndexFunc(c.Variants, func(v *Variant) bool { return v.Name == name }); i >= 0 {
		return c.Variants[i]
	}
	return nil
}

// fixedFolder is empty for a variant that has none. Where bad-x and notice-x would share one, it is bad-x's.
func (v *Variant) fixedFolder() string {
	suffix := strings.TrimPrefix(v.Name, string(v.Kind))
	if v.Kind == OK || v.Kind == Notice && v.Case.variant(string(Bad)+suffix) != nil {
		return ""
	}
	return "fixed" + suffix
}

// Check runs every rule on files, against the case's base and by the settings file that the product would read.
func (c *Case) Check(ctx context.Context, files Files) (*checks.Report, error) {
	opts, err := c.options(files)
	if err != nil {
		return nil, err
	}
	return checks.Run(ctx, c.Base.FS(), files.FS(), opts)
}

// Fix applies the fixes of the case's rule to files, unsafe ones too, and returns the files that changed.
func (c *Case) Fix(ctx context.Context, files Files) (Files, error) {
	opts, err := c.options(files)
	if err != nil {
		return nil, err
	}
	if c.Rule != AnyRule {
		opts.Rules = []string{c.Rule}
	}
	result, err := autofix.Run(ctx, c.Base.FS(), files.FS(), opts, true)
	if err != nil {
		return nil, err
	}
	changed := Files{}
	for path, content := range result.Files {
		changed[path] = string(content)
	}
	return changed, nil
}

func (c *Case) options(files Files) (checks.Options, error) {
	if c.Base != nil {
		files = c.Base
	}
	settings, err := checks.ParseSettings([]byte(files[checks.SettingsPath]))
	return checks.Options{Settings: settings, Today: Today}, err
}
