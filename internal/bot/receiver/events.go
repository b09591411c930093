package receiver

import (
	"errors"

	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

// reasons lists the events that cause work. Our own writes cause check_run.created and completed,
// and check_suite.requested repeats every push.
var reasons = map[string]job.Reason{
	"pull_request.opened":           job.Push,
	"pull_request.synchronize":      job.Push,
	"pull_request.ready_for_review": job.Recheck,
	"pull_request.reopened":         job.Recheck,
	"pull_request.edited":           job.Recheck,
	"check_run.rerequested":         job.Recheck,
	"check_run.requested_action":    job.Button,
	"check_suite.rerequested":       job.Recheck,
	"merge_group.checks_requested":  job.Push,
}

// These go into request paths.
var (
	namePattern   = lazy.Regexp(`^[\w.-]*[\w-][\w.-]*$`)
	commitPattern = lazy.Regexp(`^[0-9a-f]{40}$`)
)

// jobFor returns the job that an event asks for, or github.ErrOtherEvent.
func jobFor(name, delivery string, body []byte) (job.Job, error) {
	if name == "" || delivery == "" {
		return job.Job{}, errors.New("X-GitHub-Event or X-GitHub-Delivery is missing or malformed")
	}
	event, err := github.ParseEvent(name, body)
	if err != nil {
		return job.Job{}, err
	}
	reason, wanted := reasons[event.Kind]
	if !wanted || event.Kind == "pull_request.edited" && !event.BaseChanged {
		return job.Job{}, github.ErrOtherEvent
	}
	j := job.Job{
		Version: job.Version, Delivery: delivery, Reason: reason,
		Installation: event.Installation, Repository: event.Repository,
		Pull: event.Pull, Head: event.Head, Before: event.Before, BaseRef: event.BaseRef, BaseSHA: event.BaseSHA,
	}
	if name == "check_run" {
		tag := job.ParseTag(event.ExternalID)
		j.Pull, j.BaseRef, j.BaseSHA = tag.Pull, tag.BaseRef, tag.BaseSHA
	}
	switch {
	case reason == job.Button && j.Pull == 0:
		return job.Job{}, github.ErrOtherEvent
	case reason == job.Button:
		j.Button, j.Sender = event.Button, event.Sender
	case reason == job.Recheck && j.Pull == 0 && j.BaseSHA == "":
		j.Reason = job.Locate
	}
	return j, validate(j)
}

func validate(j job.Job) error {
	optional := func(commit string) bool { return commit == "" || commitPattern().MatchString(commit) }
	switch {
	case j.Installation <= 0:
		return errors.New("the event names no installation")
	case j.Repository.ID <= 0 || !namePattern().MatchString(j.Repository.Owner) || !namePattern().MatchString(j.Repository.Name):
		return errors.New("the event names no repository")
	case !commitPattern().MatchString(j.Head) || !optional(j.Before) || !optional(j.BaseSHA):
		return errors.New("the event names no commit")
	case j.Pull < 0 || j.Pull == 0 && j.BaseSHA == "" && j.Reason != job.Locate:
		return errors.New("the event names no pull request or merge group")
	}
	return nil
}
