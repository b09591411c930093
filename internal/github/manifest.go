package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v60/github"
)

// Credentials are what GitHub hands out, once, for a new App.
type Credentials struct {
	AppID                     int64
	PrivateKey, WebhookSecret string
	// Page is the App's public page.
	Page string
}

// NewAppURL returns the page to which a browser posts a manifest. Without org, the App is the user's own.
func NewAppURL(apiURL, org string) (*url.URL, error) {
	root, err := parseAPIURL(apiURL)
	if err != nil {
		return nil, err
	}
	page := &url.URL{Scheme: root.Scheme, Host: root.Host, Path: "/settings/apps/new"}
	if root.Path == "/" {
		page.Host = strings.TrimPrefix(root.Host, "api.")
	}
	if org != "" {
		page.Path = "/organizations/" + org + page.Path
	}
	return page, nil
}

// ConvertManifest trades the code with which GitHub ends the manifest flow for the App's credentials.
func ConvertManifest(ctx context.Context, apiURL, code string) (Credentials, error) {
	root, err := parseAPIURL(apiURL)
	if err != nil {
		return Credentials{}, err
	}
	c := newClient(root, http.DefaultTransport, time.Second)
	app, err := call(ctx, c, func() (*gh.AppConfig, *gh.Response, error) {
		return c.rest.Apps.CompleteAppManifest(ctx, url.PathEscape(code))
	})
	if err != nil {
		return Credentials{}, fmt.Errorf("collecting the App's credentials: %w", err)
	}
	return Credentials{AppID: app.GetID(), PrivateKey: app.GetPEM(), WebhookSecret: app.GetWebhookSecret(), Page: app.GetHTMLURL()}, nil
}
