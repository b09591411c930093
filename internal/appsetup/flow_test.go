package appsetup

import (
	"bufio"
	"encoding/json"
	"html"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// start runs a flow, and returns the address that it prints and its outcome.
func start(t *testing.T, flow Flow) (string, <-chan error) {
	reader, writer := io.Pipe()
	flow.Out = writer
	done := make(chan error, 1)
	go func() {
		done <- flow.Run(t.Context())
		writer.Close()
	}()
	for lines := bufio.NewScanner(reader); lines.Scan(); {
		if address := strings.TrimSpace(lines.Text()); strings.HasPrefix(address, "http://127.0.0.1:") {
			go func() { _, _ = io.Copy(io.Discard, reader) }()
			return address, done
		}
	}
	t.Fatal(<-done)
	return "", nil
}

func get(t *testing.T, url string) (status int, location, body string) {
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header.Get("Location"), string(data)
}

func TestFlowStoresCredentialsInFiles(t *testing.T) {
	for contents, allow := range map[string]bool{"read": false, "write": true} {
		r, dir := bottest.New(t, nil, githubtest.Options{Enterprise: true}), filepath.Join(t.TempDir(), "it's here")
		folder, err := OpenFolder(dir, r.APIURL)
		r.Must(err)
		address, done := start(t, Flow{Org: "acme", APIURL: r.APIURL, WebhookURL: "https://hook.example/webhook", AllowCommits: allow, Save: folder.Save})
		_, state, _ := strings.Cut(address, "?")

		_, _, page := get(t, address)
		r.Contains(page, strings.TrimSuffix(r.APIURL, "/api/v3")+"/organizations/acme/settings/apps/new?"+state)
		var m manifest
		r.Must(json.Unmarshal([]byte(html.UnescapeString(regexp.MustCompile(`value="(.*)"`).FindStringSubmatch(page)[1])), &m))
		if m.Permissions["contents"] != contents || m.Hook["url"] != "https://hook.example/webhook" || m.Public || m.Name != "ekscheck-acme" {
			t.Errorf("manifest: %+v", m)
		}

		back := m.RedirectURL + "?code=" + githubtest.ManifestCode
		if status, _, _ := get(t, back+"&state=guess"); status != http.StatusForbidden || len(r.Requests()) > 0 {
			t.Errorf("with a wrong state: %d", status)
		}
		_, location, _ := get(t, back+"&"+state)
		r.Contains(location, "/apps/ekscheck/installations/new")
		r.Must(<-done)

		for name, want := range map[string]string{keyFile: string(githubtest.PrivateKey()), envFile: `it'"'"'s here/private-key.pem'`} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			r.Must(err)
			r.Contains(string(data), want)
			if info, _ := os.Stat(filepath.Join(dir, name)); info.Mode().Perm() != 0o600 {
				t.Errorf("%s has mode %s", name, info.Mode())
			}
		}
		if _, err := OpenFolder(dir, r.APIURL); err == nil {
			t.Error("existing credentials would be overwritten")
		}
	}
}

func TestFlowNamesWhatFailed(t *testing.T) {
	r := bottest.New(t, nil, githubtest.Options{})
	address, done := start(t, Flow{APIURL: r.APIURL, WebhookURL: "https://hook.example"})
	get(t, strings.Replace(address, "/?", "/created?code=expired&", 1))
	r.Contains((<-done).Error(), "collecting the App's credentials", "404")
	r.Contains(Flow{WebhookURL: "hook.example"}.Run(t.Context()).Error(), "webhook URL")
}
