// Package job defines what the receiver queues for the worker.
//
// A job points at a pull request and holds none of its content: deliveries come late, twice and out of order,
// so the worker reads the pull request afresh. Queued jobs outlive a deployment, which is why they have a version.
package job

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/ekscheck/ekscheck/internal/github"
)

// Version is the version of a queued job.
const Version = 1

// MaxTries is how often a queue hands out a job before it drops it, or moves it to the dead-letter queue.
const MaxTries = 8

// Reason says what a job is for.
type Reason string

const (
	// Push checks a head, unless it has its answer already.
	Push Reason = "push"
	// Recheck checks a head anew.
	Recheck Reason = "recheck"
	// Button commits fixes.
	Button Reason = "button"
	// Locate finds the pull requests of a commit, and queues a Recheck of each.
	Locate Reason = "locate"
)

// Job is one piece of work.
type Job struct {
	Version      int               `json:"version"`
	Delivery     string            `json:"delivery"`
	Reason       Reason            `json:"reason"`
	Installation int64             `json:"installation"`
	Repository   github.Repository `json:"repository"`
	// Pull is 0 for a merge group, and for Locate.
	Pull int `json:"pull,omitempty"`
	// Head is the commit that the event named, and Before the head that it replaced.
	Head   string `json:"head"`
	Before string `json:"before,omitempty"`
	// BaseRef and BaseSHA say what a merge group is built on.
	BaseRef string `json:"base_ref,omitempty"`
	BaseSHA string `json:"base_sha,omitempty"`
	// Button is the id of the button that Sender pressed.
	Button string `json:"button,omitempty"`
	Sender string `json:"sender,omitempty"`
}

// Queue takes jobs. It runs those of one Group in order and one at a time.
type Queue interface {
	Enqueue(ctx context.Context, j Job) error
}

// Handler makes one try at a job, counted from 1. It returns how long to wait before the next, or 0 when it is done.
type Handler func(ctx context.Context, j Job, try int) (wait time.Duration)

// Group is shared by the jobs that must not run at the same time.
func (j Job) Group() string {
	if j.Pull == 0 {
		return fmt.Sprintf("%d/%s", j.Repository.ID, j.Head)
	}
	return fmt.Sprintf("%d/%d", j.Repository.ID, j.Pull)
}

// ID is shared by the copies of a job that a repeated delivery makes.
func (j Job) ID() string { return fmt.Sprintf("%s/%d", j.Delivery, j.Pull) }

// Logger returns a logger whose records name the job.
func (j Job) Logger(log *slog.Logger) *slog.Logger {
	return log.With("delivery", j.Delivery, "repository", j.Repository.String(), "pull", j.Pull, "reason", j.Reason)
}

// Decode reads a queued job.
func Decode(data []byte) (Job, error) {
	var j Job
	if err := json.Unmarshal(data, &j); err != nil {
		return Job{}, fmt.Errorf("the message is not a job: %w", err)
	}
	if j.Version != Version {
		return Job{}, fmt.Errorf("the job has version %d, and this build reads version %d", j.Version, Version)
	}
	return j, nil
}
