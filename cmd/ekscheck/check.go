package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/report"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

func checkCommand() *cobra.Command {
	format := choice{value: "text", words: []string{"text", "json", "sarif", "github"}}
	failOn := choice{words: []string{"error", "warning", "notice", "never"}}
	cmd := &cobra.Command{
		Use:   "check [PATH]",
		Short: "Report what will break",
		Long: "Check the Terraform of the repository that holds PATH, and report on what is in PATH.\n" +
			"Exits 0 when it passes, 1 when it fails and 2 when it could not run.",
		Example: "  ekscheck check\n  ekscheck check --base origin/main --format github",
	}
	onTarget(cmd, func(t *target) error {
		t.opts.Settings.FailOn = cmp.Or(checks.Severity(failOn.value), t.opts.Settings.FailOn)
		return check(cmd, t, format.value)
	})
	format.register(cmd, "format", "how to write the report")
	failOn.register(cmd, "fail-on", "the least severity that fails the check (default: fail_on in the settings, else error)")
	return cmd
}

func check(cmd *cobra.Command, t *target, format string) error {
	result, err := checks.Run(cmd.Context(), t.base, t.head, t.opts)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	run := report.Run{Report: result, Head: t.head, Scope: t.scope, Painter: terminal.PainterFor(out), Version: programVersion()}
	if err := report.Formats[format](out, run); err != nil {
		return err
	}
	if t.opts.Settings.FailOn != checks.Never && result.Verdict(t.opts.Settings) == checks.Failure {
		return errFindings
	}
	return nil
}
