// Package demo takes the example pull request through the real App, against the stand-in for GitHub.
package demo

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot"
	"github.com/ekscheck/ekscheck/internal/bot/server"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/githubtest"
	"github.com/ekscheck/ekscheck/internal/terminal"
)

// day is the date of the demo, so that the example's Kubernetes version never goes out of support.
var day = time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)

// examples is make generate's copy of examples/: a package there would be public API.
//
//go:embed examples
var examples embed.FS

// Files returns a folder of the examples: "base" or "pull-request".
func Files(folder string) (githubtest.Files, error) {
	files, folder := githubtest.Files{}, "examples/"+folder
	err := fs.WalkDir(examples, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := examples.ReadFile(path)
		files[strings.TrimPrefix(path, folder+"/")] = string(data)
		return err
	})
	return files, err
}

type demo struct {
	printer
	hub     *githubtest.Server
	app     *server.Server
	webhook string
}

// Run shows the demo. It fails unless the first run fails and the last one passes.
func Run(out io.Writer) error {
	dir, err := os.MkdirTemp("", "ekscheck-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	base, err := Files("base")
	if err != nil {
		return err
	}
	hub, err := githubtest.Start(dir, base, githubtest.Options{AllowCommits: true})
	if err != nil {
		return fmt.Errorf("the demo needs git: %w", err)
	}
	defer hub.Close()
	app, err := github.NewApp(github.Config{AppID: githubtest.AppID, PrivateKey: githubtest.PrivateKey(), APIURL: hub.APIURL, Pause: time.Millisecond})
	if err != nil {
		return err
	}
	worker := &bot.Worker{
		App: app, Engine: checks.Run, Today: func() time.Time { return day }, Backoff: time.Millisecond,
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	d := demo{printer: printer{out, terminal.PainterFor(out)}, hub: hub, app: server.New(worker, githubtest.WebhookSecret, server.DefaultLimits)}
	defer d.app.Queue.Drain(0)
	listener := httptest.NewServer(d.app)
	defer listener.Close()
	d.webhook = listener.URL + "/webhook"
	return d.play()
}

func (d demo) play() error {
	change, err := Files("pull-request")
	if err != nil {
		return err
	}
	if _, err := d.hub.Push("payments", change); err != nil {
		return err
	}
	pull := d.hub.Open(githubtest.Pull{Branch: "payments"})
	d.step(1, "A pull request adds an EBS CSI add-on, a Vault Secret and an aws-auth mapping")
	d.note("The App is the real one. GitHub is a stand-in on this machine, and the files are those of examples/.")
	if err := d.check(pull, checks.Failure); err != nil {
		return err
	}

	d.step(2, "The review")
	var suggestions []int
	for _, c := range d.hub.Comments(pull) {
		file, err := d.hub.File(c.Commit, c.Path)
		if err != nil {
			return err
		}
		d.comment(c, file)
		if _, ok := c.Suggestion(); ok {
			suggestions = append(suggestions, c.ID)
		}
	}

	d.step(3, fmt.Sprintf("The author accepts the %d suggestions", len(suggestions)))
	if err := d.hub.Accept(suggestions...); err != nil {
		return err
	}
	if err := d.check(pull, checks.Success); err != nil {
		return err
	}
	d.note("\nTry it on your own Terraform: ekscheck check PATH")
	return nil
}

// check sends the webhooks that are due, waits for the App, and shows the run on the pull request's head.
func (d demo) check(pull int, want checks.Verdict) error {
	for _, delivery := range d.hub.Take() {
		status, err := d.hub.Send(d.webhook, delivery)
		if err != nil {
			return err
		}
		d.note(fmt.Sprintf("Signed %s webhook: %d %s", delivery.Event, status, http.StatusText(status)))
	}
	d.app.Queue.Wait()
	runs := d.hub.Runs(d.hub.Pull(pull).Head)
	if len(runs) != 1 {
		return fmt.Errorf("the demo expected one check run, and got %d", len(runs))
	}
	d.run(runs[0])
	if runs[0].Conclusion != string(want) {
		return fmt.Errorf("the demo expected the conclusion %s, and got:\n%s", want, runs[0].Output.Summary)
	}
	return nil
}
