package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/report"
	"github.com/ekscheck/ekscheck/internal/terminal"
	"github.com/ekscheck/ekscheck/internal/worktree"
)

// target is what check and fix work on.
type target struct {
	scope report.Scope
	head  *worktree.Tree
	// base is nil without --base.
	base fs.FS
	opts checks.Options
}

// onTarget gives a command the argument and the flags that choose a target, and has it run on that.
func onTarget(cmd *cobra.Command, run func(*target) error) {
	t := &target{}
	cmd.Flags().StringVar(&t.scope.Base, "base", "", "answer only for what changed since the merge base with `REF`")
	cmd.Flags().StringSliceVar(&t.scope.Rules, "rule", nil, "only the rule with this `ID` or glob; may be repeated")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("base", cobra.NoFileCompletions))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("rule", completeRule))
	cmd.Args = explained(cobra.MaximumNArgs(1))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		today, err := calendar()
		if err != nil {
			return err
		}
		t.scope.Path = cmp.Or(args...)
		if t.head, err = worktree.Open(cmd.Context(), cmp.Or(t.scope.Path, ".")); err != nil {
			return err
		}
		defer t.head.Close()
		t.opts = checks.Options{Today: today(), Rules: t.scope.Rules, Path: t.head.Path}
		if cmd.Flags().Changed("base") {
			err = t.openBase(cmd)
		} else {
			t.opts.Settings, err = parseSettings(fs.ReadFile(t.head, checks.SettingsPath))
		}
		if err != nil {
			return err
		}
		return run(t)
	}
}

// openBase takes the settings from the base's tip, so that a change cannot switch off its own check.
func (t *target) openBase(cmd *cobra.Command) error {
	base, err := t.head.Base(cmd.Context(), t.scope.Base)
	if err != nil {
		return err
	}
	t.base = base
	t.opts.Settings, err = parseSettings(base.AtTip(cmd.Context(), checks.SettingsPath))
	if errors.Is(err, errInvalidSettings) {
		cmd.PrintErrln(terminal.Printable(fmt.Sprintf("ekscheck: the defaults apply, because %s has %v", t.scope.Base, err)))
		return nil
	}
	return err
}

var errInvalidSettings = errors.New("invalid settings")

// parseSettings takes the outcome of reading the settings file, which need not exist.
func parseSettings(data []byte, err error) (checks.Settings, error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return checks.Settings{}, err
	}
	settings, err := checks.ParseSettings(data)
	if err != nil {
		err = fmt.Errorf("%w: %w", errInvalidSettings, err)
	}
	return settings, err
}
