//go:build integration

package app

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/integration/internal/programs"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

func TestServeFinishesItsJobsOnSIGTERM(t *testing.T) {
	r := bottest.New(t, nil, githubtest.Options{Enterprise: true, Latency: 100 * time.Millisecond})
	key, address := filepath.Join(t.TempDir(), "key.pem"), programs.FreeAddress(t)
	r.Must(os.WriteFile(key, githubtest.PrivateKey(), 0o600))
	serve, _ := programs.Start(t, []string{
		fmt.Sprint("GITHUB_APP_ID=", githubtest.AppID), "GITHUB_PRIVATE_KEY_FILE=" + key,
		"GITHUB_WEBHOOK_SECRET=" + githubtest.WebhookSecret, "GITHUB_API_URL=" + r.APIURL,
	}, build(t, "cmd/ekscheck"), "serve", "--listen", address)
	programs.AwaitPort(t, address)

	pull := r.Propose("topic", githubtest.Files{"main.tf": "locals {\n"})
	if status, err := r.Send("http://"+address+"/webhook", r.Take()[0]); status != http.StatusAccepted {
		t.Fatalf("got %d, %v", status, err)
	}
	r.Must(serve.Process.Signal(syscall.SIGTERM))
	r.Must(serve.Wait())
	r.Contains(r.Expect(pull, "failure").Output.Summary, "syntax-error")
}
