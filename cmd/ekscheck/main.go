// Command ekscheck finds what will break on Amazon EKS in a repository's Terraform, and fixes it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/report"
)

const (
	exitFindings  = 1
	exitCannotRun = 2
)

// errFindings ends a command whose output has already said what is wrong.
var errFindings = errors.New("the check failed")

func main() {
	// Parsing leaves far more garbage than it keeps, so collecting less often saves much time for little memory.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := rootCommand().ExecuteContext(ctx)
	stop()
	switch {
	case errors.Is(err, errFindings):
		os.Exit(exitFindings)
	case err != nil:
		for line := range strings.Lines("ekscheck: " + err.Error()) {
			fmt.Fprintln(os.Stderr, report.Printable(strings.TrimSuffix(line, "\n")))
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
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(checkCommand(), fixCommand(), rulesCommand(), explainCommand(), versionCommand())
	root.AddCommand(serveCommand(), appCommand(), demoCommand())
	return root
}
