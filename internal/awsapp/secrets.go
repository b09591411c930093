// Package awsapp runs the App on AWS: the receiver behind a Function URL, the worker behind an SQS FIFO queue,
// and the sweep on a schedule, with their secrets in Secrets Manager.
package awsapp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ekscheck/ekscheck/internal/github"
)

// secretLife is how long a rotated secret stays in use.
const secretLife = time.Minute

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
	s.value, s.expires = aws.ToString(out.SecretString), time.Now().Add(secretLife)
	return s.value, nil
}

// AppSecret is the JSON of the secret that holds the App's identity.
type AppSecret struct {
	Version    int    `json:"version"`
	AppID      int64  `json:"app_id"`
	PrivateKey string `json:"private_key"`
}

// AppSecretVersion is the version of AppSecret.
const AppSecretVersion = 1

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
	var secret AppSecret
	// The decoder's error is dropped, since it may quote the key.
	if json.Unmarshal([]byte(text), &secret) != nil || secret.Version != AppSecretVersion || secret.AppID == 0 {
		return nil, errors.New(`the App's secret is not like {"version": 1, "app_id": 123, "private_key": "PEM"}`)
	}
	app, err := github.NewApp(github.Config{AppID: secret.AppID, PrivateKey: []byte(secret.PrivateKey), APIURL: a.APIURL})
	if err == nil {
		a.from, a.app = text, app
	}
	return app, err
}
