// Package github is the App's view of GitHub. It alone imports go-github, and hands out plain types.
//
// Every call is retried through brief outages. A write that must not happen twice looks before it is sent again.
package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	gh "github.com/google/go-github/v60/github"
)

// DefaultAPIURL is the REST root of github.com.
const DefaultAPIURL = "https://api.github.com"

// Config says who the App is and where GitHub is.
type Config struct {
	AppID      int64
	PrivateKey []byte
	// APIURL is the REST root. Empty means DefaultAPIURL.
	APIURL string
	// Pause is the gap between bulk writes and the unit of waits between retries. Zero means a second.
	Pause time.Duration
}

// App is a GitHub App. It keeps installation tokens and file contents between jobs, and is safe for concurrent use.
type App struct {
	config    Config
	root      *url.URL
	transport http.RoundTripper
	blobs     *blobCache

	mu            sync.Mutex
	installations map[int64]*installation
	slug          string
}

// NewApp checks the configuration. It makes no request.
func NewApp(config Config) (*App, error) {
	root, err := parseAPIURL(config.APIURL)
	if err != nil {
		return nil, err
	}
	config.Pause = cmp.Or(config.Pause, time.Second)
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32
	app := &App{
		config:        config,
		root:          root,
		transport:     transport,
		blobs:         newBlobCache(blobCacheBytes),
		installations: map[int64]*installation{},
	}
	if _, err := app.signer(); err != nil {
		return nil, err
	}
	return app, nil
}

func parseAPIURL(text string) (*url.URL, error) {
	root, err := url.Parse(strings.TrimRight(cmp.Or(text, DefaultAPIURL), "/") + "/")
	if err != nil || root.Host == "" || (root.Scheme != "https" && root.Scheme != "http") {
		return nil, fmt.Errorf("the GitHub API URL %q is not like %s or https://HOST/api/v3", text, DefaultAPIURL)
	}
	return root, nil
}

// signer returns a new transport that authenticates as the App. ghinstallation writes to one without a lock,
// so none is shared.
func (a *App) signer() (*ghinstallation.AppsTransport, error) {
	signer, err := ghinstallation.NewAppsTransport(a.transport, a.config.AppID, a.config.PrivateKey)
	if err != nil {
		return nil, fmt.Errorf("the App's key: %w", err)
	}
	signer.BaseURL = a.root.String()
	return signer, nil
}

func (a *App) client() (*client, error) {
	signer, err := a.signer()
	if err != nil {
		return nil, err
	}
	return newClient(a.root, signer, a.config.Pause), nil
}

// login returns the name under which the App's comments appear.
func (a *App) login(ctx context.Context) (string, error) {
	a.mu.Lock()
	slug := a.slug
	a.mu.Unlock()
	if slug == "" {
		c, err := a.client()
		if err != nil {
			return "", err
		}
		self, err := call(ctx, c, func() (*gh.App, *gh.Response, error) { return c.rest.Apps.Get(ctx, "") })
		if err != nil {
			return "", fmt.Errorf("reading the App's name: %w", err)
		}
		slug = self.GetSlug()
		a.mu.Lock()
		a.slug = slug
		a.mu.Unlock()
	}
	return slug + "[bot]", nil
}

// Repository names a repository.
type Repository struct {
	ID    int64  `json:"id"`
	Owner string `json:"owner"`
	Name  string `json:"name"`
}

func (r Repository) String() string { return r.Owner + "/" + r.Name }

// Repo is a repository as one installation sees it. It is meant to last for one job.
type Repo struct {
	Repository
	*client
	app          *App
	installation *installation
}

// Repo returns a client for a repository. It makes no request.
func (a *App) Repo(installationID int64, repository Repository) *Repo {
	a.mu.Lock()
	defer a.mu.Unlock()
	in := a.installations[installationID]
	if in == nil {
		in = &installation{app: a, id: installationID}
		a.installations[installationID] = in
	}
	return &Repo{Repository: repository, client: newClient(a.root, in, a.config.Pause), app: a, installation: in}
}
