package githubtest

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Files maps paths to contents. A value may also be Deleted, or made by Link.
type Files map[string]string

// Deleted, as the content of a file, removes it.
const Deleted = "\x00deleted"

const linkPrefix = "\x00link:"

// Link returns the content of a symbolic link to target.
func Link(target string) string { return linkPrefix + target }

// repository is a bare git repository. Objects never change, so the answer to a read is kept.
type repository struct {
	dir     string
	answers sync.Map
	commits int
}

func (r *repository) git(stdin string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"--git-dir", r.dir, "--literal-pathspecs"}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	cmd.Stdin = strings.NewReader(stdin)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// read runs a command whose arguments name objects by id.
func (r *repository) read(stdin string, args ...string) (string, error) {
	key := stdin + "\x00" + strings.Join(args, "\x00")
	if answer, ok := r.answers.Load(key); ok {
		return answer.(string), nil
	}
	answer, err := r.git(stdin, args...)
	if err == nil {
		r.answers.Store(key, answer)
	}
	return answer, err
}

// commit returns a new commit that changes files. parent is empty for the first.
func (r *repository) commit(parent, message string, files Files) (string, error) {
	r.commits++
	var in strings.Builder
	fmt.Fprintf(&in, "commit refs/commits/%d\nmark :1\ncommitter Example <example@example.com> %d +0000\ndata %d\n%s\n",
		r.commits, 1_700_000_000+r.commits, len(message), message)
	if parent != "" {
		fmt.Fprintf(&in, "from %s\n", parent)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(path) + `"`
		content, isLink := strings.CutPrefix(files[path], linkPrefix)
		switch {
		case content == Deleted:
			fmt.Fprintf(&in, "D %s\n", quoted)
		case isLink:
			fmt.Fprintf(&in, "M 120000 inline %s\ndata %d\n%s\n", quoted, len(content), content)
		default:
			fmt.Fprintf(&in, "M 100644 inline %s\ndata %d\n%s\n", quoted, len(content), content)
		}
	}
	in.WriteString("\nget-mark :1\n")
	id, err := r.git(in.String(), "-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet")
	return strings.TrimSpace(id), err
}

// blobs returns the contents of those that exist of the named blobs. A name is an id, or COMMIT:PATH.
func (r *repository) blobs(names ...string) (map[string]string, error) {
	out, err := r.read(strings.Join(names, "\x00")+"\x00", "cat-file", "--batch", "-z")
	if err != nil {
		return nil, err
	}
	blobs := map[string]string{}
	for _, name := range names {
		var missing bool
		if out, missing = strings.CutPrefix(out, name+" missing\n"); missing {
			continue
		}
		header, rest, _ := strings.Cut(out, "\n")
		var id, kind string
		var size int
		if _, err := fmt.Sscan(header, &id, &kind, &size); err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cat-file: %q: %w", header, io.ErrUnexpectedEOF)
		}
		if out = rest[size+1:]; kind == "blob" {
			blobs[name] = rest[:size]
		}
	}
	return blobs, nil
}

func (r *repository) file(commit, path string) (content string, ok bool, err error) {
	blobs, err := r.blobs(commit + ":" + path)
	content, ok = blobs[commit+":"+path]
	return content, ok, err
}

type treeEntry struct {
	Path string `json:"path"`
	Mode string `json:"mode"`
	Type string `json:"type"`
	SHA  string `json:"sha"`
	Size int    `json:"size,omitempty"`
}

func (r *repository) tree(id string, recursive bool) ([]treeEntry, error) {
	args := []string{"ls-tree", "-l", "-z"}
	if recursive {
		args = append(args, "-r", "-t")
	}
	out, err := r.read("", append(args, id)...)
	entries := []treeEntry{}
	for _, line := range splitNul(out) {
		head, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		size, _ := strconv.Atoi(fields[3])
		entries = append(entries, treeEntry{Path: path, Mode: fields[0], Type: fields[1], SHA: fields[2], Size: size})
	}
	return entries, err
}

func (r *repository) mergeBase(a, b string) (string, error) {
	id, err := r.read("", "merge-base", a, b)
	return strings.TrimSpace(id), err
}

// patches returns the hunks of each file that differs between two commits.
func (r *repository) patches(from, to string, context int) (map[string]string, error) {
	out, err := r.read("", "diff-tree", "-r", "--raw", "-z", "-p", fmt.Sprint("-U", context), from, to)
	if err != nil {
		return nil, err
	}
	// The list of files comes first, then an empty field, then the diffs in the same order.
	listing, diffs, _ := strings.Cut(out, "\x00\x00")
	fields := strings.Split(listing, "\x00")
	texts := strings.Split("\n"+strings.TrimSuffix(diffs, "\n"), "\ndiff --git ")[1:]
	patches := map[string]string{}
	for i := 0; i+1 < len(fields); i += 2 {
		if strings.HasSuffix(fields[i], "T") {
			texts = texts[1:] // A change of type is shown as a deletion and an addition.
		}
		patches[fields[i+1]] = ""
		if _, hunks, ok := strings.Cut(texts[0], "\n@@"); ok {
			patches[fields[i+1]] = "@@" + hunks
		}
		texts = texts[1:]
	}
	return patches, nil
}

func splitNul(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 })
}
