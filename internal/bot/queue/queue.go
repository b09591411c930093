// Package queue is the bounded in-process queue of ekscheck serve. Like an SQS FIFO queue, it runs the jobs of
// one group in order and one at a time.
package queue

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/ekscheck/ekscheck/internal/bot/job"
)

// The errors of Enqueue.
var (
	ErrFull     = errors.New("the queue is full")
	ErrDraining = errors.New("the queue is draining")
)

// Queue holds jobs until they are done.
type Queue struct {
	handle job.Handler
	// slots limits the tries that run at once. A job that waits to be tried again holds none.
	slots chan struct{}
	ctx   context.Context
	abort context.CancelFunc

	mu       sync.Mutex
	free     int
	groups   map[string][]job.Job
	draining bool
	running  sync.WaitGroup
}

// New returns a queue that holds up to capacity jobs and runs up to workers at once.
func New(handle job.Handler, capacity, workers int) *Queue {
	ctx, abort := context.WithCancel(context.Background())
	return &Queue{
		handle: handle, slots: make(chan struct{}, workers), ctx: ctx, abort: abort,
		free: capacity, groups: map[string][]job.Job{},
	}
}

// Enqueue adds a job, unless it is a copy of one that is not done yet.
func (q *Queue) Enqueue(_ context.Context, j job.Job) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	group := j.Group()
	waiting := q.groups[group]
	switch {
	case slices.ContainsFunc(waiting, func(other job.Job) bool { return other.ID() == j.ID() }):
		return nil
	case q.draining:
		return ErrDraining
	case q.free == 0:
		return ErrFull
	}
	q.free--
	q.groups[group] = append(waiting, j)
	if len(waiting) == 0 {
		q.running.Go(func() {
			for next, more := j, true; more; next, more = q.advance(group) {
				q.finish(next)
			}
		})
	}
	return nil
}

// advance drops the first job of a group and returns the next.
func (q *Queue) advance(group string) (job.Job, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.free++
	left := q.groups[group][1:]
	if len(left) == 0 {
		delete(q.groups, group)
		return job.Job{}, false
	}
	q.groups[group] = left
	return left[0], true
}

// finish tries a job until it is done. After an abort it gets one more try, in which to conclude its check run.
func (q *Queue) finish(j job.Job) {
	for try := 1; try <= job.MaxTries; try++ {
		wait := q.try(j, try)
		if wait == 0 || q.ctx.Err() != nil {
			return
		}
		select {
		case <-time.After(wait):
		case <-q.ctx.Done():
		}
	}
}

func (q *Queue) try(j job.Job, try int) time.Duration {
	q.slots <- struct{}{}
	defer func() { <-q.slots }()
	return q.handle(q.ctx, j, try)
}

// Wait returns once every job is done. Nothing but a job may add one meanwhile.
func (q *Queue) Wait() { q.running.Wait() }

// Drain refuses new jobs and waits for the rest. Those still not done after grace have their context cancelled.
func (q *Queue) Drain(grace time.Duration) {
	q.mu.Lock()
	q.draining = true
	q.mu.Unlock()
	defer q.abort()
	defer time.AfterFunc(grace, q.abort).Stop()
	q.Wait()
}
