package awsapp

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ekscheck/ekscheck/internal/bot/job"
)

const (
	// unreadableWait gives a deployment or a rollback time to bring a build that reads the message.
	unreadableWait = time.Minute
	// longestWait covers GitHub's hourly rate limit.
	longestWait = 65 * time.Minute
)

// Queue is an SQS FIFO queue of jobs.
type Queue struct {
	Client *sqs.Client
	URL    string
	Log    *slog.Logger
}

// Enqueue implements job.Queue.
func (q *Queue) Enqueue(ctx context.Context, j job.Job) error {
	body, err := json.Marshal(j)
	if err != nil {
		return err
	}
	_, err = q.Client.SendMessage(ctx, &sqs.SendMessageInput{
		QueueUrl: &q.URL, MessageBody: new(string(body)), MessageGroupId: new(j.Group()), MessageDeduplicationId: new(j.ID()),
	})
	if err != nil {
		return fmt.Errorf("sending to the queue: %w", err)
	}
	return nil
}

// Consume hands the messages of an event to handle. To keep their order it stops at the first that must be
// tried again, and reports that one and all that follow.
func (q *Queue) Consume(ctx context.Context, event events.SQSEvent, handle job.Handler) events.SQSEventResponse {
	response := events.SQSEventResponse{BatchItemFailures: []events.SQSBatchItemFailure{}}
	for _, message := range event.Records {
		if len(response.BatchItemFailures) > 0 || !q.consume(ctx, message, handle) {
			response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageId})
		}
	}
	return response
}

func (q *Queue) consume(ctx context.Context, message events.SQSMessage, handle job.Handler) (done bool) {
	wait, log := unreadableWait, q.Log.With("message", message.MessageId)
	if j, err := job.Decode([]byte(message.Body)); err != nil {
		log.Error("message not read", "error", err)
	} else {
		try, _ := strconv.Atoi(message.Attributes["ApproximateReceiveCount"])
		wait, log = handle(ctx, j, max(try, 1)), j.Logger(log)
	}
	if wait == 0 {
		return true
	}
	// Otherwise the pull request would be held up for the queue's whole visibility timeout.
	_, err := q.Client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{
		QueueUrl: &q.URL, ReceiptHandle: &message.ReceiptHandle, VisibilityTimeout: int32(min(wait, longestWait)/time.Second) + 1,
	})
	if err != nil {
		log.Warn("wait not set", "error", err)
	}
	return false
}
