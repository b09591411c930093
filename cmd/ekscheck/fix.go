package main

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/report"
	"github.com/ekscheck/ekscheck/internal/worktree"
)

func fixCommand() *cobra.Command {
	var scope scope
	var unsafe, diff bool
	cmd := &cobra.Command{
		Use:   "fix [PATH]",
		Short: "Apply the fixes",
		Long: "Apply the fixes for what check reports, until none is left. Each has been tried in memory first.\n" +
			"Exits 0 when it ran, whatever findings remain, and 2 when it could not.",
		Example: "  ekscheck fix\n  ekscheck fix --unsafe --diff --rule addon-missing-iam",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := scope.open(cmd, args)
			if err != nil {
				return err
			}
			defer t.head.Close()
			return fix(cmd, t, unsafe, diff)
		},
	}
	scope.register(cmd)
	cmd.Flags().BoolVar(&unsafe, "unsafe", false, "also apply fixes that change what is deployed")
	cmd.Flags().BoolVar(&diff, "diff", false, "print a patch and change no file")
	return cmd
}

func fix(cmd *cobra.Command, t *target, unsafe, diff bool) error {
	result, err := autofix.Run(cmd.Context(), t.base, t.head, t.opts, unsafe)
	if err != nil {
		return err
	}
	changes, err := changesTo(t.head, result.Files)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	outcome := report.Fixing{Fixed: result.Fixed, Left: result.Report, Files: len(changes), Written: !diff}
	if !diff {
		if err := t.head.Write(changes); err != nil {
			return err
		}
		return outcome.Write(out)
	}
	for _, c := range changes {
		if err := report.Patch(out, report.FileDiff(c.Path, c.Before, c.After), isTerminal(out), wantsColor(out)); err != nil {
			return err
		}
	}
	return outcome.Write(cmd.ErrOrStderr())
}

func changesTo(tree fs.FS, files map[string][]byte) ([]worktree.Change, error) {
	var changes []worktree.Change
	for _, path := range slices.Sorted(maps.Keys(files)) {
		before, err := fs.ReadFile(tree, path)
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(before, files[path]) {
			changes = append(changes, worktree.Change{Path: path, Before: before, After: files[path]})
		}
	}
	return changes, nil
}
