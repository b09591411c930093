package appsetup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ekscheck/ekscheck/internal/awsapp/secrets"
	"github.com/ekscheck/ekscheck/internal/github"
)

// Stack is a deployment of template.yaml. It keeps credentials in Secrets Manager.
type Stack struct {
	WebhookURL, APIURL       string
	webhookSecret, appSecret string
	client                   *secretsmanager.Client
}

// OpenStack reads a stack's outputs. Unless replace is set, it refuses a stack that has an App already.
func OpenStack(ctx context.Context, config aws.Config, name string, replace bool) (*Stack, error) {
	described, err := cloudformation.NewFromConfig(config).DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &name})
	if err != nil {
		return nil, fmt.Errorf("reading the stack %q (run make deploy first, or use --dir for ekscheck serve): %w", name, err)
	}
	outputs := map[string]string{}
	for _, stack := range described.Stacks {
		for _, output := range stack.Outputs {
			outputs[aws.ToString(output.OutputKey)] = aws.ToString(output.OutputValue)
		}
	}
	s := &Stack{client: secretsmanager.NewFromConfig(config)}
	for key, field := range map[string]*string{
		"WebhookUrl": &s.WebhookURL, "GitHubApiUrl": &s.APIURL, "WebhookSecretArn": &s.webhookSecret, "AppSecretArn": &s.appSecret,
	} {
		if *field = outputs[key]; *field == "" {
			return nil, fmt.Errorf("the stack %q lacks the outputs of ekscheck's template.yaml, or is still being created", name)
		}
	}
	existing, err := (&secrets.Secret{Client: s.client, ID: s.appSecret}).Value(ctx)
	switch {
	case err != nil && !secrets.IsUnset(err):
		return nil, err
	case existing != "" && !replace:
		return nil, fmt.Errorf("the stack %q has an App already; pass --replace to give it a new one", name)
	}
	return s, nil
}

// Save fills both secrets. If it cannot, it leaves the credentials in a new folder, since GitHub will not repeat them.
func (s *Stack) Save(ctx context.Context, c github.Credentials) error {
	app, err := json.Marshal(secrets.App{Version: secrets.AppVersion, AppID: c.AppID, PrivateKey: c.PrivateKey})
	if err == nil {
		err = errors.Join(s.put(ctx, s.appSecret, string(app)), s.put(ctx, s.webhookSecret, c.WebhookSecret))
	}
	if err == nil {
		return nil
	}
	dir, rescueErr := os.MkdirTemp("", "ekscheck-app-")
	if rescueErr == nil {
		rescueErr = Folder{dir, s.APIURL}.Save(ctx, c)
	}
	if rescueErr != nil {
		return errors.Join(err, rescueErr)
	}
	return fmt.Errorf("%w\nthe App exists and its credentials are in %s; docs/operating.md shows how to store them", err, dir)
}

func (s *Stack) put(ctx context.Context, id, value string) error {
	if _, err := s.client.PutSecretValue(ctx, &secretsmanager.PutSecretValueInput{SecretId: &id, SecretString: &value}); err != nil {
		return fmt.Errorf("writing the secret %s: %w", id, err)
	}
	return nil
}
