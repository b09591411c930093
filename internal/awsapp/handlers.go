package awsapp

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/ekscheck/ekscheck/internal/bot"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/bot/receiver"
	"github.com/ekscheck/ekscheck/internal/bot/sweep"
)

// Receive returns the handler of the Function URL.
func Receive(r *receiver.Receiver) func(context.Context, events.LambdaFunctionURLRequest) (events.LambdaFunctionURLResponse, error) {
	return func(ctx context.Context, request events.LambdaFunctionURLRequest) (events.LambdaFunctionURLResponse, error) {
		answer := receiver.Answer{Status: http.StatusMethodNotAllowed, Text: "only POST is allowed"}
		if request.RequestContext.HTTP.Method == http.MethodPost {
			header := http.Header{}
			for name, value := range request.Headers {
				header.Set(name, value)
			}
			var body io.Reader = strings.NewReader(request.Body)
			if request.IsBase64Encoded {
				body = base64.NewDecoder(base64.StdEncoding, body)
			}
			answer = r.Receive(ctx, header, body)
		}
		headers := map[string]string{"Content-Type": "text/plain; charset=utf-8"}
		return events.LambdaFunctionURLResponse{StatusCode: answer.Status, Headers: headers, Body: answer.Text + "\n"}, nil
	}
}

// Work returns the handler of the queue.
func Work(queue *Queue, apps *Apps, engine bot.Engine) func(context.Context, events.SQSEvent) (events.SQSEventResponse, error) {
	handle := func(ctx context.Context, j job.Job, try int) time.Duration {
		app, err := apps.Current(ctx)
		if err != nil {
			j.Logger(queue.Log).Error("no credentials", "error", err)
			return secretLife
		}
		worker := bot.Worker{App: app, Engine: engine, Queue: queue, Today: time.Now, Backoff: bot.DefaultBackoff, Log: queue.Log}
		return worker.Handle(ctx, j, try)
	}
	return func(ctx context.Context, event events.SQSEvent) (events.SQSEventResponse, error) {
		return queue.Consume(ctx, event, handle), nil
	}
}

// Sweep returns the handler of the schedule.
func Sweep(apps *Apps, log *slog.Logger) func(context.Context) error {
	return func(ctx context.Context) error {
		app, err := apps.Current(ctx)
		if IsUnset(err) {
			log.Info("nothing to sweep until ekscheck app create has run")
			return nil
		}
		if err != nil {
			return err
		}
		return sweep.Run(ctx, app, time.Now(), log)
	}
}

// IsUnset reports whether an error of Secret.Value says that the secret has no value yet.
func IsUnset(err error) bool {
	_, unset := errors.AsType[*types.ResourceNotFoundException](err)
	return unset
}
