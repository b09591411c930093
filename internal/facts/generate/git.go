package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/versions"
)

var (
	releaseTag = regexp.MustCompile(`^v?\d+\.\d+\.\d+$`)
	moduleFile = regexp.MustCompile(`^\d+ blob (\w+)\t((?:modules/[^/]+/)?[^/]+\.tf)$`)
)

type repository struct {
	dir    string
	parsed map[string]*hclsyntax.Body // by blob id, as most files outlive many releases
}

type tag struct {
	name    string
	date    string
	version versions.Version
}

func (r repository) git(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(context.Background(), "git", append([]string{"-C", r.dir}, args...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

// tags lists the releases from the given one on, oldest first.
func (r repository) tags(from versions.Version) ([]tag, error) {
	out, err := r.git("for-each-ref", "--format=%(refname:strip=2) %(creatordate:short)", "refs/tags")
	if err != nil {
		return nil, err
	}
	var tags []tag
	for line := range strings.Lines(out) {
		name, date, _ := strings.Cut(strings.TrimSpace(line), " ")
		if v, ok := versions.Parse(name); ok && releaseTag.MatchString(name) && v.Compare(from) >= 0 {
			tags = append(tags, tag{name, date, v})
		}
	}
	if len(tags) == 0 {
		return nil, fmt.Errorf("%s has no release tag from %s on", r.dir, from)
	}
	slices.SortStableFunc(tags, func(a, b tag) int { return a.version.Compare(b.version) })
	return slices.CompactFunc(tags, func(a, b tag) bool { return a.version == b.version }), nil
}

// blocks gives the top-level blocks of the root and of each modules/* folder.
func (r repository) blocks(t tag) (map[string]hclsyntax.Blocks, error) {
	out, err := r.git("ls-tree", "-r", "-z", "--full-tree", "refs/tags/"+t.name)
	if err != nil {
		return nil, err
	}
	blocks := map[string]hclsyntax.Blocks{}
	for entry := range strings.SplitSeq(out, "\x00") {
		match := moduleFile.FindStringSubmatch(entry)
		if match == nil {
			continue
		}
		id, file := match[1], match[2]
		body, err := r.parse(id, file)
		if err != nil {
			return nil, err
		}
		blocks[path.Dir(file)] = append(blocks[path.Dir(file)], body.Blocks...)
	}
	return blocks, nil
}

func (r repository) parse(id, file string) (*hclsyntax.Body, error) {
	if body, ok := r.parsed[id]; ok {
		return body, nil
	}
	text, err := r.git("cat-file", "blob", id)
	if err != nil {
		return nil, err
	}
	parsed, diags := hclsyntax.ParseConfig([]byte(text), file, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	r.parsed[id], _ = parsed.Body.(*hclsyntax.Body)
	return r.parsed[id], nil
}
