// Package server runs the whole App in one process: the receiver, a queue, the worker and the sweep.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/ekscheck/ekscheck/internal/bot"
	"github.com/ekscheck/ekscheck/internal/bot/queue"
	"github.com/ekscheck/ekscheck/internal/bot/receiver"
	"github.com/ekscheck/ekscheck/internal/bot/sweep"
)

// Limits bound the work that a server takes on.
type Limits struct {
	// Jobs is how many the queue holds, and Workers how many run at once.
	Jobs, Workers int
	// Grace is how long a stopping server works on. It then fails the runs that are left, with that reason.
	Grace time.Duration
}

// DefaultLimits has a grace that fits, with the concluding, in the 30 seconds that Kubernetes and ECS allow.
var DefaultLimits = Limits{Jobs: 1000, Workers: 4, Grace: 20 * time.Second}

// Server is an http.Handler for POST /webhook and GET /healthz.
type Server struct {
	*http.ServeMux
	Queue  *queue.Queue
	worker *bot.Worker
	limits Limits
}

// New returns a server around a worker, whose Queue it sets.
func New(worker *bot.Worker, webhookSecret string, limits Limits) *Server {
	s := &Server{ServeMux: http.NewServeMux(), Queue: queue.New(worker.Handle, limits.Jobs, limits.Workers), worker: worker, limits: limits}
	worker.Queue = s.Queue
	secret := func(context.Context) (string, error) { return webhookSecret, nil }
	s.Handle("POST /webhook", &receiver.Receiver{Secret: secret, Queue: s.Queue, Log: worker.Log})
	s.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	return s
}

// Serve answers on the listener until ctx ends, and then finishes the jobs that it has accepted.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s, ReadTimeout: 10 * time.Second, WriteTimeout: 15 * time.Second, IdleTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log := s.worker.Log
	log.Info("listening", "address", listener.Addr().String())

	sweeping, stopSweeping := context.WithCancel(ctx)
	defer stopSweeping()
	go s.sweep(sweeping)

	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
		err = fmt.Errorf("serving: %w", err)
	}
	// The port stays open meanwhile: a delivery that gets 503 is one that the next sweep recovers.
	log.Info("draining")
	s.Queue.Drain(s.limits.Grace)
	return errors.Join(err, server.Close())
}

func (s *Server) sweep(ctx context.Context) {
	ticker := time.NewTicker(sweep.Interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			if err := sweep.Run(ctx, s.worker.App, now, s.worker.Log); err != nil {
				s.worker.Log.Error("sweep failed", "error", err)
			}
		}
	}
}
