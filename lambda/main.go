// Command lambda is the App on AWS Lambda. EKSCHECK_ROLE makes it the receiver, the worker or the sweep.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/awsapp"
	"github.com/ekscheck/ekscheck/internal/awsapp/secrets"
	"github.com/ekscheck/ekscheck/internal/bot/receiver"
)

func main() {
	log := slog.New(slog.NewJSONHandler(os.Stdout, nil))
	awsConfig, err := config.LoadDefaultConfig(context.Background())
	var handler lambda.Handler
	if err == nil {
		handler, err = newHandler(os.Getenv, awsConfig, log)
	}
	if err != nil {
		log.Error("cannot start", "error", err)
		os.Exit(1)
	}
	lambda.Start(handler)
}

func newHandler(getenv func(string) string, awsConfig aws.Config, log *slog.Logger) (handler lambda.Handler, err error) {
	required := func(name string) string {
		value := getenv(name)
		if value == "" {
			err = fmt.Errorf("%s is not set", name)
		}
		return value
	}
	secret := func(variable string) *secrets.Secret {
		return &secrets.Secret{Client: secretsmanager.NewFromConfig(awsConfig), ID: required(variable)}
	}
	queue := func() *awsapp.Queue {
		return &awsapp.Queue{Client: sqs.NewFromConfig(awsConfig), URL: required("EKSCHECK_QUEUE_URL"), Log: log}
	}
	apps := func() *secrets.Apps {
		return &secrets.Apps{Secret: secret("EKSCHECK_APP_SECRET_ARN"), APIURL: getenv("GITHUB_API_URL")}
	}

	switch role := getenv("EKSCHECK_ROLE"); role {
	case "receiver":
		handler = lambda.NewHandler(awsapp.Receive(&receiver.Receiver{Secret: secret("EKSCHECK_WEBHOOK_SECRET_ARN").Value, Queue: queue(), Log: log}))
	case "worker":
		handler = lambda.NewHandler(awsapp.Work(queue(), apps(), checks.Run))
	case "sweep":
		handler = lambda.NewHandler(awsapp.Sweep(apps(), log))
	default:
		err = fmt.Errorf("EKSCHECK_ROLE is %q, not receiver, worker or sweep", role)
	}
	return handler, err
}
