package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/autofix"
	"github.com/ekscheck/ekscheck/internal/report"
)

func fixCommand() *cobra.Command {
	var unsafe, diff bool
	cmd := &cobra.Command{
		Use:   "fix [PATH]",
		Short: "Apply the fixes",
		Long: "Apply the fixes for what check reports, until none is left. Each has been tried in memory first.\n" +
			"Exits 0 when it ran, whatever findings remain, and 2 when it could not.",
		Example: "  ekscheck fix\n  ekscheck fix --unsafe --diff --rule addon-missing-iam",
	}
	onTarget(cmd, func(t *target) error { return fix(cmd, t, unsafe, diff) })
	cmd.Flags().BoolVar(&unsafe, "unsafe", false, "also apply fixes that change what is deployed")
	cmd.Flags().BoolVar(&diff, "diff", false, "print a patch and change no file")
	return cmd
}

func fix(cmd *cobra.Command, t *target, unsafe, diff bool) error {
	result, err := autofix.Run(cmd.Context(), t.base, t.head, t.opts, unsafe)
	if err != nil {
		return err
	}
	changes, err := autofix.Changes(t.head, result.Files)
	if err != nil {
		return err
	}
	outcome := report.Fixing{Scope: t.scope, Fixed: result.Fixed, Left: result.Report, Files: len(changes), Written: !diff}
	if diff {
		return cmp.Or(report.Patch(cmd.OutOrStdout(), changes), outcome.Write(cmd.ErrOrStderr()))
	}
	if err := t.head.Write(changes); err != nil {
		return err
	}
	return outcome.Write(cmd.OutOrStdout())
}
