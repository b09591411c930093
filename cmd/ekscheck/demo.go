package main

import (
	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/demo"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Take an example pull request through the GitHub App, offline",
		Long: "Opens a pull request on a local stand-in for GitHub, shows the App's check run and suggestions,\n" +
			"accepts them, and shows the next run. It needs git, and no account or network.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo.Run(cmd.OutOrStdout())
		},
	}
}
