// Generate writes the interface of registry modules, release by release, from
// the tags of their git repositories.
//
//	generate [-out DIR] PACKAGE=GITDIR...
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ekscheck/ekscheck/internal/versions"
)

//go:embed sources.yaml
var sourcesYAML []byte

// A source is an entry of sources.yaml.
type source struct {
	Package string
	From    versions.Version
	Keyed   []string
}

func main() {
	out := flag.String("out", "internal/facts/data/modules", "folder to write to")
	flag.Parse()
	if err := run(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(out string, args []string) error {
	var sources []source
	if err := yaml.Unmarshal(sourcesYAML, &sources); err != nil {
		return fmt.Errorf("sources.yaml: %w", err)
	}
	gitDirs, err := parseArguments(args, sources)
	if err != nil {
		return err
	}
	known := registry{}
	for _, s := range sources {
		known[s.Package] = nil
		if gitDir, ok := gitDirs[s.Package]; ok {
			if known[s.Package], err = readReleases(s, gitDir, known); err != nil {
				return fmt.Errorf("%s: %w", s.Package, err)
			}
		}
	}
	// Nothing is written until every module has been read.
	for pkg := range gitDirs {
		file := filepath.Join(out, strings.ReplaceAll(pkg, "/", "_")+".tsv")
		if err := os.WriteFile(file, []byte(render(known[pkg])), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func parseArguments(args []string, sources []source) (map[string]string, error) {
	if len(args) == 0 {
		return nil, errors.New("give at least one PACKAGE=GITDIR")
	}
	gitDirs := map[string]string{}
	for _, arg := range args {
		pkg, gitDir, ok := strings.Cut(arg, "=")
		if !ok {
			return nil, fmt.Errorf("%q is not PACKAGE=GITDIR", arg)
		}
		if !slices.ContainsFunc(sources, func(s source) bool { return s.Package == pkg }) {
			return nil, fmt.Errorf("%s is not in sources.yaml", pkg)
		}
		gitDirs[pkg] = gitDir
	}
	return gitDirs, nil
}
