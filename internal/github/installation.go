package github

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/bradleyfalzon/ghinstallation/v2"
)

// installation is a transport that authenticates as one installation of the App.
type installation struct {
	app *App
	id  int64

	mu     sync.Mutex
	tokens *ghinstallation.Transport
}

type grant struct {
	token         string
	writeContents bool
}

func (in *installation) grant(ctx context.Context) (grant, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.tokens == nil {
		signer, err := in.app.signer()
		if err != nil {
			return grant{}, err
		}
		in.tokens = ghinstallation.NewFromAppsTransport(signer, in.id)
	}
	token, err := in.tokens.Token(ctx)
	if refused, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && refused.Response != nil {
		_ = refused.Response.Body.Close()
		return grant{}, responseError(refused.Response, "no token for the installation")
	}
	if err != nil {
		return grant{}, err
	}
	permissions, err := in.tokens.Permissions()
	return grant{token: token, writeContents: permissions.GetContents() == "write"}, err
}

func (in *installation) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Host != in.app.root.Host {
		return nil, &Error{Message: "redirected to another host", Permanent: true}
	}
	granted, err := in.grant(req.Context())
	if err != nil {
		return nil, err
	}
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+granted.token)
	resp, err := in.app.transport.RoundTrip(req)
	if err != nil || resp.StatusCode != http.StatusUnauthorized {
		return resp, err
	}
	// A token can be revoked before it expires. The retry gets a new one.
	_ = resp.Body.Close()
	in.mu.Lock()
	defer in.mu.Unlock()
	in.tokens = nil
	return nil, &Error{Status: resp.StatusCode, Message: "the installation's token was refused"}
}

// MayCommit reports whether the installation has granted contents: write.
func (r *Repo) MayCommit(ctx context.Context) (bool, error) {
	var granted grant
	err := r.retry(ctx, func(bool) (err error) {
		granted, err = r.installation.grant(ctx)
		return err
	})
	return granted.writeContents, err
}
