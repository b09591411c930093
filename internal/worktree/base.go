package worktree

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
)

// Base is what a working tree is compared with.
type Base struct {
	// Commit is the one at which HEAD left the history of the ref.
	*Commit
	tip string
}

// Base finds the merge base of HEAD and ref.
func (t *Tree) Base(ctx context.Context, ref string) (*Base, error) {
	top := t.root.Name()
	if t.isFolder == nil {
		return nil, fmt.Errorf("--base needs git and a git repository, and %s is not tracked in one", top)
	}
	tip, err := t.resolve(ctx, ref)
	if err != nil {
		return nil, fmt.Errorf("--base %q: the repository has no such branch, tag or commit%s", ref, t.refHint(ctx, ref))
	}
	mergeBase, err := gitLine(ctx, top, "merge-base", tip, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("--base %q: it has no commit in common with HEAD%s", ref, t.shallowHint(ctx))
	}
	if err := t.readIndex(ctx); err != nil {
		return nil, err
	}
	commit, err := t.commit(ctx, mergeBase)
	return &Base{commit, tip}, err
}

// AtTip reads a file of the commit that the ref names, through symbolic links as GitHub does.
func (b *Base) AtTip(ctx context.Context, name string) ([]byte, error) {
	out, err := git(ctx, b.tree.root.Name(), b.tip+":"+name+"\n", "cat-file", "--batch", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	if content, _, ok := cutBlob(out); ok {
		return content, nil
	}
	return nil, fs.ErrNotExist
}

func (t *Tree) resolve(ctx context.Context, ref string) (string, error) {
	return gitLine(ctx, t.root.Name(), "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

// refHint is for a CI job's clone, which has no local branch but the one that it builds.
func (t *Tree) refHint(ctx context.Context, ref string) string {
	if _, err := t.resolve(ctx, "origin/"+ref); err == nil {
		return "; try origin/" + ref
	}
	return t.shallowHint(ctx)
}

func (t *Tree) shallowHint(ctx context.Context) string {
	if shallow, _ := gitLine(ctx, t.root.Name(), "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "; the clone is shallow, so run git fetch --unshallow, or give actions/checkout fetch-depth: 0"
	}
	return ""
}

// readIndex finds the files that are as git last saw them, and those that a sparse checkout leaves out.
func (t *Tree) readIndex(ctx context.Context) error {
	listing, err := git(ctx, t.root.Name(), "", "ls-files", "-z", "-v", "--stage", "--cached", "--modified")
	t.unmodified, t.leftOut = map[string]string{}, map[string]bool{}
	for record := range records(listing) {
		about, name, _ := strings.Cut(record, "\t")
		// A file is listed as H, and then again as C if it has changed. Git does not watch one with another tag.
		switch fields := strings.Fields(about); fields[0] {
		case "H":
			t.unmodified[name] = fields[2]
		case "S", "s":
			_, err := t.Lstat(name)
			t.leftOut[name] = err != nil
		default:
			delete(t.unmodified, name)
		}
	}
	return err
}
