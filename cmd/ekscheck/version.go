package main

import (
	"fmt"
	"runtime/debug"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/facts"
)

// version is set by the Makefile.
var version string

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Show the version, and how fresh the built-in facts are",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintf(out, "ekscheck %s\n\nFacts; what is newer than these is never called wrong:\n", programVersion())
			for _, set := range facts.Freshness() {
				if set.Newest != "" {
					set.AsOf += "\tup to " + set.Newest
				}
				fmt.Fprintf(out, "  %s\t%s\n", set.Name, set.AsOf)
			}
			return out.Flush()
		},
	}
}
