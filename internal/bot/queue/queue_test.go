package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ekscheck/ekscheck/internal/bot/job"
)

func enqueue(t *testing.T, q *Queue, pull int, delivery string, want error) {
	t.Helper()
	if err := q.Enqueue(t.Context(), job.Job{Pull: pull, Delivery: delivery}); !errors.Is(err, want) {
		t.Fatalf("%s: got %v, want %v", delivery, err, want)
	}
}

func TestGroupRunsInOrderWhileOthersGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		var starts []string
		begin := time.Now()
		q := New(func(_ context.Context, j job.Job, try int) time.Duration {
			mu.Lock()
			starts = append(starts, fmt.Sprint(j.Delivery, " at ", time.Since(begin)))
			mu.Unlock()
			time.Sleep(time.Second)
			if j.Delivery == "first" && try == 1 {
				return time.Minute
			}
			return 0
		}, 3, 1)
		enqueue(t, q, 1, "first", nil)
		synctest.Wait()
		enqueue(t, q, 1, "second", nil)
		enqueue(t, q, 1, "second", nil)
		enqueue(t, q, 2, "other", nil)
		enqueue(t, q, 3, "one too many", ErrFull)
		q.Drain(time.Hour)
		enqueue(t, q, 3, "late", ErrDraining)
		if want := []string{"first at 0s", "other at 1s", "first at 1m1s", "second at 1m2s"}; !slices.Equal(starts, want) {
			t.Errorf("got %q", starts)
		}
	})
}

func TestTriesEnd(t *testing.T) {
	for grace, want := range map[time.Duration]int{24 * time.Hour: job.MaxTries, time.Second: 2} {
		synctest.Test(t, func(t *testing.T) {
			tries := 0
			q := New(func(context.Context, job.Job, int) time.Duration { tries++; return time.Hour }, 1, 1)
			enqueue(t, q, 1, "hopeless", nil)
			if q.Drain(grace); tries != want {
				t.Errorf("with a grace of %s: %d tries, want %d", grace, tries, want)
			}
		})
	}
}
