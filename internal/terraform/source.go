package terraform

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

// Source is where a module call takes its code from.
type Source struct {
	// Text is the address as written, and empty when it is not a plain string.
	Text string
	// Dir is the folder in the repository of a local module, and empty for any other.
	Dir string
	// Package is the lower-case registry address, such as "terraform-aws-modules/eks/aws". A git source has it too
	// when it is that module's own repository. For any other it is empty.
	Package string
	// Subdir is the folder inside the package, such as "modules/karpenter".
	Subdir string
	// Git is true when the source is a repository, whose Ref then stands in for the version argument.
	Git bool
	Ref string
	// Version is the version in a Terragrunt tfr:// address.
	Version string
}

var (
	registryAddress = lazy.Regexp(`^(?:registry\.terraform\.io/|registry\.opentofu\.org/)?([\w-]+/[\w-]+/[0-9a-z]+)$`)
	// The public registry publishes NAMESPACE/NAME/PROVIDER from github.com/NAMESPACE/terraform-PROVIDER-NAME.
	moduleRepository = lazy.Regexp(`^(?:[^@/]+@)?(?:www\.)?github\.com[:/]([\w-]+)/terraform-([0-9a-z]+)-([\w-]+)(?:\.git)?(/.*)?$`)
)

// ParseSource reads a module address that is written in the folder dir.
func ParseSource(dir, text string) Source {
	source := Source{Text: text}
	if local := strings.ReplaceAll(text, `\`, "/"); isLocal(local) {
		source.Dir = path.Join(dir, local)
		return source
	}
	address, rawQuery, _ := strings.Cut(text, "?")
	// Some put the folder after the query.
	rawQuery, lateSubdir, _ := strings.Cut(rawQuery, "//")
	query, _ := url.ParseQuery(rawQuery)
	scheme, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		scheme, rest = "", address
	}
	location, subdir, _ := strings.Cut(rest, "//")
	location = strings.ToLower(location)
	source.Subdir = cleanSubdir(subdir, lateSubdir)

	switch {
	case strings.HasPrefix(scheme, "git::") || isGit(location):
		source.Git, source.Ref = true, query.Get("ref")
		if m := moduleRepository().FindStringSubmatch(strings.TrimPrefix(location, "git::")); m != nil {
			source.Package = m[1] + "/" + m[3] + "/" + m[2]
			source.Subdir = cleanSubdir(m[4], source.Subdir)
		}
	case scheme == "" || scheme == "tfr":
		source.Version = query.Get("version")
		if m := registryAddress().FindStringSubmatch(strings.Trim(location, "/")); m != nil {
			source.Package = m[1]
		}
	}
	return source
}

func isGit(location string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(location, prefix) }
	return slices.ContainsFunc([]string{"git::", "git@", "github.com/", "bitbucket.org/"}, starts) || strings.HasSuffix(location, ".git")
}

func isLocal(address string) bool {
	return address == "." || address == ".." || strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../")
}

func cleanSubdir(parent, child string) string {
	return strings.TrimPrefix(path.Join("/", parent, child), "/")
}

func (t *Tree) sourceOf(dir string, call *hclsyntax.Block) Source {
	text, _ := StringArgument(call.Body, "source")
	source := ParseSource(dir, text)
	if source.Dir == "" {
		return source
	}
	if resolved, ok := t.Resolve(source.Dir); ok {
		source.Dir = resolved
	}
	return source
}
