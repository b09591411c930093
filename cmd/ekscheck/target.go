package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/report"
	"github.com/ekscheck/ekscheck/internal/worktree"
)

// scope holds the flags with which check and fix choose what to work on.
type scope struct {
	baseRef string
	rules   []string
}

func (s *scope) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.baseRef, "base", "", "answer only for what changed since the merge base with `REF`")
	cmd.Flags().StringSliceVar(&s.rules, "rule", nil, "only the rule with this `ID` or glob; may be repeated")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("base", cobra.NoFileCompletions))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("rule", completeRule))
}

// target is what a command works on.
type target struct {
	head *worktree.Tree
	// base is nil without --base.
	base fs.FS
	opts checks.Options
}

// open returns a target, whose head the caller must close.
func (s *scope) open(cmd *cobra.Command, args []string) (*target, error) {
	day, err := today()
	if err != nil {
		return nil, err
	}
	head, err := worktree.Open(cmd.Context(), cmp.Or(append(args, ".")...))
	if err != nil {
		return nil, err
	}
	t := &target{head: head, opts: checks.Options{Today: day, Rules: s.rules, Path: head.Path}}
	if cmd.Flags().Changed("base") {
		err = t.openBase(cmd, s.baseRef)
	} else {
		t.opts.Settings, err = readSettings(head)
	}
	if err != nil {
		return nil, errors.Join(err, head.Close())
	}
	return t, nil
}

// openBase takes the settings from the base's tip, so that a change cannot switch off its own check.
func (t *target) openBase(cmd *cobra.Command, ref string) error {
	tip, mergeBase, err := t.head.Base(cmd.Context(), ref)
	if err != nil {
		return err
	}
	t.base = mergeBase
	t.opts.Settings, err = readSettings(tip)
	if errors.Is(err, errInvalidSettings) {
		cmd.PrintErrln(report.Printable(fmt.Sprintf("ekscheck: the defaults apply, because %s has %v", ref, err)))
		return nil
	}
	return err
}

var errInvalidSettings = errors.New("invalid settings")

func readSettings(tree fs.FS) (checks.Settings, error) {
	data, err := fs.ReadFile(tree, checks.SettingsPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return checks.Settings{}, err
	}
	settings, err := checks.ParseSettings(data)
	if err != nil {
		err = fmt.Errorf("%w: %w", errInvalidSettings, err)
	}
	return settings, err
}

// today is the day on which support dates are judged.
func today() (time.Time, error) {
	text := os.Getenv("EKSCHECK_DATE")
	if text == "" {
		return time.Now().UTC(), nil
	}
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return day, fmt.Errorf("EKSCHECK_DATE is %q, which is not a date in the form YYYY-MM-DD", text)
	}
	return day, nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColor(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
