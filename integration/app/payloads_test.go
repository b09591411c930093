//go:build integration

package app

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/bot/receiver"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

type recorder struct{ jobs []job.Job }

func (r *recorder) Enqueue(_ context.Context, j job.Job) error {
	r.jobs = append(r.jobs, j)
	return nil
}

func TestGitHubsExamplePayloads(t *testing.T) {
	var events []struct {
		Name     string
		Examples []map[string]json.RawMessage
	}
	if err := json.Unmarshal(published(t, "webhooks-examples/api.github.com/index.json"), &events); err != nil {
		t.Fatal(err)
	}
	causeWork := []string{
		"check_run.requested_action", "check_run.rerequested", "check_suite.rerequested", "merge_group.checks_requested",
		"pull_request.opened", "pull_request.ready_for_review", "pull_request.reopened", "pull_request.synchronize",
	}
	var queued []string
	total := 0
	for _, event := range events {
		for _, example := range event.Examples {
			total++
			kind := event.Name + "." + string(bytes.Trim(example["action"], `"`))
			status, jobs := receive(t, event.Name, example)
			want := http.StatusOK
			if slices.Contains(causeWork, kind) {
				want, queued = http.StatusAccepted, append(queued, kind)
			}
			if status.Status != want || (len(jobs) == 1) != (want == http.StatusAccepted) {
				t.Errorf("%s: got %+v and jobs %+v", kind, status, jobs)
			}
		}
	}
	if slices.Sort(queued); !slices.Equal(slices.Compact(queued), causeWork) {
		t.Errorf("there are examples only of %q", queued)
	}
	t.Logf("%d examples of %d events", total, len(events))
}

// receive delivers an example as it would reach this App: from an installation, and a button from one of its own runs.
func receive(t *testing.T, event string, example map[string]json.RawMessage) (receiver.Answer, []job.Job) {
	if example["installation"] == nil {
		example["installation"] = json.RawMessage(`{"id": 1}`)
	}
	var run map[string]json.RawMessage
	if example["requested_action"] != nil && json.Unmarshal(example["check_run"], &run) == nil {
		run["external_id"], _ = json.Marshal(job.Tag{Pull: 2, BaseRef: "main"}.String())
		example["check_run"], _ = json.Marshal(run)
	}
	body, err := json.Marshal(example)
	if err != nil {
		t.Fatal(err)
	}
	queue := &recorder{}
	secret := func(context.Context) (string, error) { return githubtest.WebhookSecret, nil }
	r := receiver.Receiver{Secret: secret, Queue: queue, Log: slog.New(slog.DiscardHandler)}
	answer := r.Receive(t.Context(), githubtest.Delivery{GUID: "guid", Event: event, Body: body}.Header(), bytes.NewReader(body))
	return answer, queue.jobs
}
