package bot_test

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

const always = -1

func pushJob(r *bottest.Rig, pull int) job.Job {
	r.Take()
	return job.Job{
		Delivery: "by-hand", Reason: job.Push, Installation: githubtest.Installation, Pull: pull, Head: r.Pull(pull).Head,
		Repository: github.Repository{ID: githubtest.RepositoryID, Owner: githubtest.Owner, Name: githubtest.Name},
	}
}

func TestNothingIsLostOrDoubledWhenACallFails(t *testing.T) {
	kinds := map[string]githubtest.Fault{"outage": githubtest.Outage, "lost answer": githubtest.LostAnswer}
	for _, call := range []string{"POST /access_tokens", "GET /pulls/1", "GET /git/trees/", "POST /graphql", "POST /check-runs", "PATCH /check-runs/", "POST /reviews"} {
		for name, kind := range kinds {
			t.Run(call+" "+name, func(t *testing.T) {
				r := rig(t, nil, options{})
				method, path, _ := strings.Cut(call, " ")
				r.FailFirst(5, method, path, kind) // More than one try of the job absorbs.
				pull := r.Propose("topic", files{"main.tf": faults(120, "error:nofix")})
				run := r.Expect(pull, "failure")
				r.ExpectComments(pull, 25)
				if runs, reviews := len(r.Runs("")), r.Pull(pull).Reviews; runs != 1 || reviews != 1 || len(run.Output.Annotations) != 120 {
					t.Errorf("%d runs, %d reviews, %d annotations", runs, reviews, len(run.Output.Annotations))
				}
			})
		}
	}
}

func TestLastTryConcludesWithTheReason(t *testing.T) {
	for _, path := range []string{"/git/trees/", "/pulls/1", "/contents/"} {
		t.Run(path, func(t *testing.T) {
			r := rig(t, nil, options{})
			r.FailFirst(always, "GET", path, githubtest.Outage)
			pull := r.Propose("topic", files{"main.tf": clean})
			run := r.Expect(pull, "failure")
			r.Contains(run.Output.Summary, "was not checked", "GitHub answered 503")
			r.SetFaults(nil)
			r.Rerun(run)
			r.Expect(pull, "success")
		})
	}
}

func TestPermanentErrorIsNotRetried(t *testing.T) {
	r := rig(t, nil, options{})
	r.FailFirst(always, "GET", "/compare/", githubtest.Fault{Status: http.StatusNotFound, Body: `{"message": "No common ancestor"}`})
	r.Contains(r.Expect(r.Propose("topic", files{"main.tf": clean}), "failure").Output.Summary, "No common ancestor")
	if n := r.Count("GET", "/compare/"); n != 1 {
		t.Errorf("%d requests", n)
	}
}

func TestVerdictDoesNotDependOnTheReview(t *testing.T) {
	for _, call := range []string{"POST /reviews", "GET /files", "GET /comments"} {
		t.Run(call, func(t *testing.T) {
			r := rig(t, nil, options{})
			method, path, _ := strings.Cut(call, " ")
			r.FailFirst(always, method, path, githubtest.Outage)
			r.Expect(r.Propose("topic", files{"main.tf": "a = \"warning\"\n"}), "neutral")
		})
	}
}

func TestRateLimitSetsTheWait(t *testing.T) {
	reset := time.Now().Add(40 * time.Minute)
	for name, c := range map[string]struct {
		method, path string
		fault        githubtest.Fault
	}{
		"hourly":       {"GET", "/git/trees/", githubtest.RateLimit(reset)},
		"GraphQL":      {"POST", "/graphql", githubtest.GraphQLRateLimit(reset)},
		"burst as 403": {"POST", "/reviews", githubtest.SecondaryRateLimit(403, 2400)},
		"burst as 429": {"POST", "/reviews", githubtest.SecondaryRateLimit(429, 2400)},
		"token":        {"POST", "/access_tokens", githubtest.SecondaryRateLimit(403, 2400)},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig(t, nil, options{})
			r.FailFirst(1, c.method, c.path, c.fault)
			pull := r.Propose("topic", files{"main.tf": fault})
			j := pushJob(r, pull)
			if wait := r.Worker.Handle(t.Context(), j, 1); wait < 20*time.Minute || wait > 40*time.Minute {
				t.Fatalf("waits %s", wait)
			}
			r.Worker.Handle(t.Context(), j, 2)
			r.Contains(r.Expect(pull, "failure").Output.Title, "1 new error")
			r.ExpectComments(pull, 1)
		})
	}
}

func TestRevokedTokenIsReplaced(t *testing.T) {
	r := rig(t, nil, options{})
	r.Expect(r.Propose("one", files{"main.tf": clean}), "success")
	r.RevokeTokens()
	r.Expect(r.Propose("two", files{"other.tf": clean}), "success")
}

func TestJobOutlivesARefusedKey(t *testing.T) {
	r := rig(t, nil, options{})
	r.FailFirst(6, "POST", "/access_tokens", githubtest.Fault{Status: http.StatusUnauthorized})
	r.Expect(r.Propose("topic", files{"main.tf": clean}), "success")
}

func TestDeliveriesTwiceAndOutOfOrder(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": "z = \"error\"\n"})
	r.Commit("topic", files{"main.tf": clean})
	r.Commit("topic", files{"main.tf": fault})
	deliveries := r.Take()
	slices.Reverse(deliveries)
	for _, d := range slices.Concat(deliveries, deliveries) {
		r.Deliver(d)
	}
	r.Expect(pull, "failure")
	if r.Contains(r.ExpectComments(pull, 1)[0].Body, "a will break"); len(r.Runs("")) != 1 {
		t.Errorf("%d runs", len(r.Runs("")))
	}
}

func TestWebhookThatOvertakesTheAPI(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": clean})
	old := r.Expect(pull, "success").HeadSHA
	stale := fmt.Sprintf(`{"number": 1, "state": "open", "head": {"sha": %q}, "base": {"ref": "main"}}`, old)
	r.FailFirst(1, "GET", "/pulls/1", githubtest.Fault{Status: http.StatusOK, Body: stale})
	r.Commit("topic", files{"main.tf": fault})
	r.Expect(pull, "failure")
}

func TestPushDuringARun(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": fault})
	var once sync.Once
	r.Worker.Engine = func(ctx context.Context, base, head fs.FS, opts checks.Options) (*checks.Report, error) {
		once.Do(func() { r.Commit("topic", files{"main.tf": "# one\n# two\n" + fault}) })
		return bottest.Engine(ctx, base, head, opts)
	}
	head := r.Expect(pull, "failure").HeadSHA
	if c := r.ExpectComments(pull, 1)[0]; c.Commit != head || c.Last != 3 {
		t.Errorf("comment: %+v", c)
	}
}

func TestInterruptedRunIsCancelledOnceNobodyWaitsForIt(t *testing.T) {
	for name, change := range map[string]func(*bottest.Rig){
		"push":  func(r *bottest.Rig) { r.Commit("topic", files{"main.tf": clean}) },
		"close": func(r *bottest.Rig) { r.Edit(1, func(p *githubtest.Pull) { p.Closed = true }) },
	} {
		t.Run(name, func(t *testing.T) {
			r := rig(t, nil, options{})
			j := pushJob(r, r.Propose("topic", files{"main.tf": fault}))
			r.FailFirst(always, "GET", "/compare/", githubtest.Outage)
			r.Worker.Handle(t.Context(), j, 1)
			r.SetFaults(nil)
			change(r)
			r.Worker.Handle(t.Context(), j, 2)
			r.Settle()
			if runs := r.Runs(j.Head); len(runs) != 1 || runs[0].Conclusion != "cancelled" {
				t.Errorf("runs: %+v", runs)
			}
		})
	}
}

func TestTruncatedTreeIsWalked(t *testing.T) {
	r := rig(t, files{"a/1.txt": "1", "a/2.txt": "2", "b/1.txt": "1", "z/y/1.txt": "1", "z/y/2.txt": "2", "z/1.txt": "1"}, options{TreeLimit: 4})
	r.Contains(r.Expect(r.Propose("topic", files{"z/y/z.tf": fault}), "failure").Output.Summary, "z/y/z.tf:1")
}

func TestPanicFailsTheRunAndLogsNoContent(t *testing.T) {
	r := rig(t, nil, options{})
	r.Worker.Engine = func(_ context.Context, _, head fs.FS, _ checks.Options) (*checks.Report, error) {
		data, _ := fs.ReadFile(head, "main.tf")
		panic(string(data))
	}
	run := r.Expect(r.Propose("topic", files{"main.tf": "password = hunter2"}), "failure")
	r.Contains(run.Output.Summary, "internal error")
	r.Contains(r.Log.String(), "faults_test.go")
	for line := range strings.Lines(r.Log.String() + run.Output.Summary) {
		if strings.Contains(line, "hunter2") || strings.Contains(line, "ghs_") || strings.Contains(line, githubtest.WebhookSecret) {
			t.Errorf("leak: %s", line)
		}
	}
	for line := range strings.Lines(r.Log.String()) {
		r.Contains(line, `"delivery":"0000`, `"repository":"acme/infra"`, `"pull":1`)
	}
}

func TestDeadlineLeavesTimeToConclude(t *testing.T) {
	r := rig(t, nil, options{})
	r.Worker.Engine = func(context.Context, fs.FS, fs.FS, checks.Options) (*checks.Report, error) {
		<-t.Context().Done() // It does not heed its own context.
		return nil, t.Context().Err()
	}
	pull := r.Propose("topic", files{"main.tf": clean})
	j := pushJob(r, pull)
	for _, try := range []int{1, bot.LastTry} {
		ctx, cancel := context.WithTimeout(t.Context(), 15500*time.Millisecond)
		wait := r.Worker.Handle(ctx, j, try)
		if cancel(); (wait == 0) != (try == bot.LastTry) {
			t.Fatalf("try %d waits %s", try, wait)
		}
	}
	r.Contains(r.Expect(pull, "failure").Output.Summary, "ran out of time")
}

func TestTryAfterCrashesOnlyConcludes(t *testing.T) {
	r := rig(t, nil, options{})
	pull := r.Propose("topic", files{"main.tf": clean})
	r.Worker.Handle(t.Context(), pushJob(r, pull), bot.LastTry+1)
	if r.Contains(r.Expect(pull, "failure").Output.Summary, "cut short"); r.Count("GET", "/git/") != 0 {
		t.Error("it read the files that may have caused the crashes")
	}
}

func TestTwoHundredPullRequestsWithATenthOfCallsFailing(t *testing.T) {
	const pulls = 200
	r := rig(t, nil, options{AllowCommits: true})
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []githubtest.Fault{githubtest.Outage, githubtest.LostAnswer, githubtest.LostAnswer, githubtest.SecondaryRateLimit(429, 0)}
	r.SetFaults(func(githubtest.Request) githubtest.Fault {
		mu.Lock()
		defer mu.Unlock()
		if random.IntN(10) > 0 {
			return githubtest.Fault{}
		}
		return kinds[random.IntN(len(kinds))]
	})
	storm := func() {
		due := r.Take()
		for range 2 { // The queue would drop a copy of a job that it still holds, so those come later too.
			deliveries := slices.Concat(due, due)
			random.Shuffle(len(deliveries), func(i, j int) { deliveries[i], deliveries[j] = deliveries[j], deliveries[i] })
			r.Deliver(deliveries...)
		}
	}

	for i := range pulls {
		r.Propose(fmt.Sprint("topic", i), files{"main.tf": faults(i%4, "error")})
	}
	storm()
	for i := 1; i < pulls; i += 4 {
		r.Commit(fmt.Sprint("topic", i), files{"main.tf": clean})
	}
	storm()

	for i := range pulls {
		want, annotations := "success", 0
		if i%4 > 1 {
			want, annotations = "failure", i%4
		}
		run := r.Expect(i+1, want)
		if runs := len(r.Runs(run.HeadSHA)); runs != 1 || len(run.Output.Annotations) != annotations {
			t.Errorf("#%d has %d runs and %d annotations", i+1, runs, len(run.Output.Annotations))
		}
		if comments := r.ExpectComments(i+1, i%4); i%4 == 1 {
			r.Contains(comments[0].Body, "**Fixed**")
		}
	}
}
