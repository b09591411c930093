package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot"
	"github.com/ekscheck/ekscheck/internal/bot/server"
	"github.com/ekscheck/ekscheck/internal/github"
)

func serveCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the GitHub App as a server",
		Long: "Takes GitHub's webhooks at POST /webhook, and answers GET /healthz.\n\n" +
			"It reads GITHUB_APP_ID, GITHUB_PRIVATE_KEY_FILE and GITHUB_WEBHOOK_SECRET, which ekscheck app create --dir\n" +
			"writes, and for GitHub Enterprise GITHUB_API_URL. On SIGTERM it finishes the jobs that it has accepted.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			worker, err := workerFromEnvironment(slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil)))
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			return server.New(worker, os.Getenv("GITHUB_WEBHOOK_SECRET"), server.DefaultLimits).Serve(cmd.Context(), listener)
		},
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8080", "the `HOST:PORT` to listen on")
	return cmd
}

func workerFromEnvironment(log *slog.Logger) (*bot.Worker, error) {
	for _, name := range []string{"GITHUB_APP_ID", "GITHUB_PRIVATE_KEY_FILE", "GITHUB_WEBHOOK_SECRET"} {
		if os.Getenv(name) == "" {
			return nil, fmt.Errorf("%s is not set; see ekscheck serve --help", name)
		}
	}
	id, err := strconv.ParseInt(os.Getenv("GITHUB_APP_ID"), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("GITHUB_APP_ID is %q, which is not a number", os.Getenv("GITHUB_APP_ID"))
	}
	key, err := os.ReadFile(os.Getenv("GITHUB_PRIVATE_KEY_FILE"))
	if err != nil {
		// The error's path is left out: a common mistake is to put the key itself in the variable.
		return nil, fmt.Errorf("the file that GITHUB_PRIVATE_KEY_FILE names cannot be read: %w", errors.Unwrap(err))
	}
	app, err := github.NewApp(github.Config{AppID: id, PrivateKey: key, APIURL: os.Getenv("GITHUB_API_URL")})
	if err != nil {
		return nil, err
	}
	today, err := calendar()
	if err != nil {
		return nil, err
	}
	return &bot.Worker{App: app, Engine: checks.Run, Today: today, Backoff: bot.DefaultBackoff, Log: log}, nil
}
