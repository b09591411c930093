package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/internal/appsetup"
)

func appCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "app", Short: "Set up the GitHub App", Args: cobra.NoArgs}
	cmd.AddCommand(appCreateCommand())
	return cmd
}

type appCreateOptions struct {
	appsetup.Flow
	stack, dir string
	replace    bool
}

func appCreateCommand() *cobra.Command {
	var o appCreateOptions
	cmd := &cobra.Command{
		Use:   "create",
		Short: "Register the GitHub App and store its credentials",
		Long: "Registers the App through your browser. Its credentials go into the secrets of the stack that make deploy\n" +
			"created, found with your usual AWS credentials and region. With --dir they go into files for ekscheck serve.",
		Example: "  ekscheck app create --org acme\n" +
			"  ekscheck app create --org acme --dir /etc/ekscheck --webhook-url https://ekscheck.example.com/webhook",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := o.openStore(cmd.Context()); err != nil {
				return err
			}
			o.Out = cmd.OutOrStdout()
			if !cmd.Flags().Changed("allow-commits") {
				o.AllowCommits = askAboutCommits(cmd)
			}
			return o.Run(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Org, "org", "", "the `organization` that owns the App (default: your own account)")
	flags.BoolVar(&o.AllowCommits, "allow-commits", false, "grant contents: write, for the buttons that commit fixes (asked when not given)")
	flags.StringVar(&o.stack, "stack", "ekscheck", "the `name` of the CloudFormation stack")
	flags.BoolVar(&o.replace, "replace", false, "overwrite the credentials that the stack has")
	flags.StringVar(&o.dir, "dir", "", "write the credentials to this `folder`, for ekscheck serve")
	flags.StringVar(&o.WebhookURL, "webhook-url", "", "the `URL` at which GitHub reaches the App (default: the stack's)")
	cmd.MarkFlagsMutuallyExclusive("dir", "stack")
	cmd.MarkFlagsMutuallyExclusive("dir", "replace")
	return cmd
}

func (o *appCreateOptions) openStore(ctx context.Context) error {
	if o.dir != "" {
		if o.WebhookURL == "" {
			return errors.New("--dir needs --webhook-url, the address at which GitHub reaches ekscheck serve")
		}
		o.APIURL = os.Getenv("GITHUB_API_URL")
		folder, err := appsetup.OpenFolder(o.dir, o.APIURL)
		o.Save = folder.Save
		return err
	}
	awsConfig, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return err
	}
	stack, err := appsetup.OpenStack(ctx, awsConfig, o.stack, o.replace)
	if err != nil {
		return err
	}
	o.APIURL, o.WebhookURL, o.Save = stack.APIURL, cmp.Or(o.WebhookURL, stack.WebhookURL), stack.Save
	return nil
}

// askAboutCommits takes anything but a yes, an interrupt or the end of input too, as a no.
func askAboutCommits(cmd *cobra.Command) bool {
	fmt.Fprint(cmd.OutOrStdout(), "With write access to contents, the App offers buttons that commit the fixes a suggestion cannot carry,\n"+
		"and resolves fixed threads. Everything else works without it.\nAllow commits? [y/N] ")
	defer fmt.Fprintln(cmd.OutOrStdout())
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-cmd.Context().Done():
		return false
	}
}
