package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/rules"
)

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, rule := range rules.All() {
				fmt.Fprintf(out, "%s\t%s\t%s\n", rule.ID, rule.Severity, rule.Summary())
			}
			return out.Flush()
		},
	}
}

var htmlComment = lazy.Regexp(`(?m)^<!--.*-->\n`)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain RULE",
		Short:             "Show a rule's symptom, cause and fix",
		Args:              explained(cobra.ExactArgs(1)),
		ValidArgsFunction: completeRule,
		RunE: func(cmd *cobra.Command, args []string) error {
			found, err := catalog.Find(args[0])
			if err != nil {
				return err
			}
			var pages []string
			for _, rule := range found {
				pages = append(pages, htmlComment().ReplaceAllString(rule.Page(), ""))
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(pages, "\n"))
			return err
		},
	}
}

func completeRule(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, rule := range rules.All() {
		if strings.HasPrefix(rule.ID, typed) {
			ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Summary()))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
