// Command ekscheck finds what will break on Amazon EKS in a repository's Terraform, and fixes it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/terminal"
)

const (
	exitFindings  = 1
	exitCannotRun = 2
)

// errFindings ends a command whose output has already said what is wrong.
var errFindings = errors.New("the check failed")

func main() {
	// Parsing leaves far more garbage than it keeps, so collecting less often saves much time for little memory.
	// Only a huge repository takes over a second, and there the memory counts for more.
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		time.AfterFunc(time.Second, func() { debug.SetGCPercent(usual) })
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := rootCommand().ExecuteContext(ctx)
	if errors.Is(err, context.Canceled) {
		err = cmp.Or(context.Cause(ctx), err) // It names the signal.
	}
	stop()
	switch {
	case errors.Is(err, errFindings):
		os.Exit(exitFindings)
	case err != nil:
		for line := range strings.Lines("ekscheck: " + err.Error()) {
			fmt.Fprintln(os.Stderr, terminal.Printable(strings.TrimSuffix(line, "\n")))
		}
		os.Exit(exitCannotRun)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ekscheck",
		Short: "Find what will break on Amazon EKS in your Terraform, and fix it",
		Long: "ekscheck reads Terraform and says what will break on Amazon EKS, on the line that causes it.\n" +
			"It needs no plan, state, terraform init or AWS credentials.",
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(seeHelp)
	root.AddCommand(checkCommand(), fixCommand(), rulesCommand(), explainCommand(), versionCommand())
	root.AddCommand(serveCommand(), appCommand(), demoCommand())
	root.InitDefaultCompletionCmd()
	for _, group := range root.Commands() {
		// Cobra checks the arguments only of a command that runs, and would answer a misspelt subcommand with exit code 0.
		if !group.Runnable() {
			group.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
	return root
}

func seeHelp(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// explained has the complaint about a command's arguments show the form that they take.
func explained(validate cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := validate(cmd, args); err != nil {
			return fmt.Errorf("%w; the form is %s", err, cmd.UseLine())
		}
		return nil
	}
}
