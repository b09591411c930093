// Package awsapp runs the App on AWS: the receiver behind a Function URL, the worker behind an SQS FIFO queue,
// and the sweep on a schedule.
package awsapp

import (
	"context"
	"encoding/base64"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/ekscheck/ekscheck/internal/awsapp/secrets"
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
func Work(queue *Queue, apps *secrets.Apps, engine bot.Engine) func(context.Context, events.SQSEvent) (events.SQSEventResponse, error) {
	handle := func(ctx context.Context, j job.Job, try int) time.Duration {
		app, err := apps.Current(ctx)
		if err != nil {
			j.Logger(queue.Log).Error("no credentials", "error", err)
			return secrets.Life
		}
		worker := bot.Worker{App: app, Engine: engine, Queue: queue, Today: time.Now, Backoff: bot.DefaultBackoff, Log: queue.Log}
		return worker.Handle(ctx, j, try)
	}
	return func(ctx context.Context, event events.SQSEvent) (events.SQSEventResponse, error) {
		return queue.Consume(ctx, event, handle), nil
	}
}

// Sweep returns the handler of the schedule.
func Sweep(apps *secrets.Apps, log *slog.Logger) func(context.Context) error {
	return func(ctx context.Context) error {
		app, err := apps.Current(ctx)
		if secrets.IsUnset(err) {
			log.Info("nothing to sweep until ekscheck app create has run")
			return nil
		}
		if err != nil {
			return err
		}
		return sweep.Run(ctx, app, time.Now(), log)
	}
}
