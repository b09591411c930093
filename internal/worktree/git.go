package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// git runs a git command in dir. Its error holds what git said.
func git(ctx context.Context, dir, stdin string, args ...string) ([]byte, error) {
	// A file system monitor is a program that the repository's configuration names.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	// Git sets GIT_DIR for a hook, and would then take any folder for the top.
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GIT_DIR=") })
	cmd.Env = append(inherited, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

// gitLine runs a command that answers in one line.
func gitLine(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := git(ctx, dir, "", args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// records returns the entries of a listing made with -z.
func records(listing []byte) iter.Seq[string] {
	return strings.FieldsFuncSeq(string(listing), func(r rune) bool { return r == 0 })
}
