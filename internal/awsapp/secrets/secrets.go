// Package secrets reads the App's credentials from AWS Secrets Manager.
package secrets

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/ekscheck/ekscheck/internal/github"
)

// Life is how long a rotated secret stays in use.
const Life = time.Minute

// Secret is a secret of Secrets Manager, kept between invocations.
type Secret struct {
	Client *secretsmanager.Client
	ID     string

	mu      sync.Mutex
	value   string
	expires time.Time
}

// Value returns the secret's current value.
func (s *Secret) Value(ctx context.Context) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().Before(s.expires) {
		return s.value, nil
	}
	out, err := s.Client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &s.ID})
	if err != nil {
		return "", fmt.Errorf("reading the secret %s: %w", s.ID, err)
	}
	s.value, s.expires = aws.ToString(out.SecretString), time.Now().Add(Life)
	return s.value, nil
}

// IsUnset reports whether an error of Secret.Value says that the secret has no value yet.
func IsUnset(err error) bool {
	_, unset := errors.AsType[*types.ResourceNotFoundException](err)
	return unset
}

// App is the JSON of the secret that holds the App's identity.
type App struct {
	Version    int    `json:"version"`
	AppID      int64  `json:"app_id"`
	PrivateKey string `json:"private_key"`
}

// AppVersion is the version of App.
const AppVersion = 1

// Apps gives the App that a secret describes. It keeps the App, with its tokens and files, until the secret changes.
type Apps struct {
	Secret *Secret
	APIURL string

	from string
	app  *github.App
}

// Current returns the App. Lambda makes one invocation at a time, so there is no lock.
func (a *Apps) Current(ctx context.Context) (*github.App, error) {
	text, err := a.Secret.Value(ctx)
	if err != nil {
		return nil, err
	}
	if a.app != nil && text == a.from {
		return a.app, nil
	}
	var secret App
	// The decoder's error is dropped, since it may quote the key.
	if json.Unmarshal([]byte(text), &secret) != nil || secret.Version != AppVersion || secret.AppID == 0 {
		return nil, errors.New(`the App's secret is not like {"version": 1, "app_id": 123, "private_key": "PEM"}`)
	}
	app, err := github.NewApp(github.Config{AppID: secret.AppID, PrivateKey: []byte(secret.PrivateKey), APIURL: a.APIURL})
	if err == nil {
		a.from, a.app = text, app
	}
	return app, err
}
