package sweep

import (
	"slices"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/internal/github"
)

func TestDeliveryThatAlwaysFailsIsTriedAtGrowingGapsAndThenLeft(t *testing.T) {
	start := time.Unix(0, 0)
	attempts := []github.Attempt{{GUID: "g", At: start}}
	var minutes []int
	for now := start.Add(Interval); now.Before(start.Add(48 * time.Hour)); now = now.Add(Interval) {
		attempts = slices.DeleteFunc(attempts, func(a github.Attempt) bool { return now.Sub(a.At) > lookBack })
		if len(due(attempts, now)) > 0 {
			attempts = slices.Insert(attempts, 0, github.Attempt{GUID: "g", At: now, Redelivery: true})
			minutes = append(minutes, int(now.Sub(start).Minutes()))
		}
	}
	if want := []int{5, 10, 25, 60, 135, 290}; !slices.Equal(minutes, want) {
		t.Errorf("redelivered at minutes %v", minutes)
	}
}
