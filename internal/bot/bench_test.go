package bot_test

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// largeRepository has 500 different files of Terraform, in 100 roots that each have a cluster.
func largeRepository(t testing.TB, latency time.Duration) *bottest.Rig {
	all := files{}
	for i := range 100 {
		root := fmt.Sprintf("clusters/c%d/", i)
		maps.Copy(all, example(t, "base", root))
		all[root+"outputs.tf"] = "output \"name\" {\n  value = aws_eks_cluster.shop.name\n}\n"
		all[root+"terraform.tfvars"] = "subnet_ids = [\"subnet-a\", \"subnet-b\"]\n"
	}
	for path := range all {
		all[path] += "# " + path + "\n"
	}
	r := bottest.New(t, all, options{Latency: latency})
	r.Worker.Engine = checks.Run
	return r
}

// addFault pushes a one-file change that gets a finding with a suggestion.
func addFault(t testing.TB, r *bottest.Rig, branch string, version int) {
	r.Commit(branch, files{"clusters/c7/access.tf": fmt.Sprintf("%s# %s %d\n", example(t, "pull-request", "")["access.tf"], branch, version)})
}

func TestRequestsForALargeRepository(t *testing.T) {
	t.Parallel()
	r := largeRepository(t, 0)
	addFault(t, r, "topic", 1)
	pull := r.Open(githubtest.Pull{Branch: "topic"})
	r.Expect(pull, "failure")
	r.ExpectComments(pull, 1)
	cold := r.Requests()
	if len(cold) > 20 {
		for _, request := range cold {
			t.Error(request.Method, request.Path, len(request.Blobs()))
		}
	}

	addFault(t, r, "topic", 2)
	r.Expect(pull, "failure")
	var read []string
	for _, request := range r.Requests()[len(cold):] {
		read = append(read, request.Blobs()...)
	}
	if len(read) != 1 {
		t.Errorf("the second push read %d blobs", len(read))
	}
}

// BenchmarkPullRequest runs from the webhook to the finished check run and review, with 50 ms added to each request.
func BenchmarkPullRequest(b *testing.B) {
	for _, kind := range []string{"cold", "second-push"} {
		b.Run(kind, func(b *testing.B) {
			r := largeRepository(b, 50*time.Millisecond)
			requests, blobs := 0, 0
			for i := 0; b.Loop(); i++ {
				b.StopTimer()
				r.Worker.App = bottest.NewApp(b, r.Server)
				branch := fmt.Sprint("topic", i)
				addFault(b, r, branch, 1)
				pull := r.Open(githubtest.Pull{Branch: branch})
				if kind == "second-push" {
					r.Settle()
					addFault(b, r, branch, 2)
				}
				before := len(r.Requests())
				b.StartTimer()
				r.Expect(pull, "failure")
				for _, request := range r.Requests()[before:] {
					requests, blobs = requests+1, blobs+len(request.Blobs())
				}
			}
			b.ReportMetric(float64(requests)/float64(b.N), "requests/op")
			b.ReportMetric(float64(blobs)/float64(b.N), "blobs/op")
		})
	}
}

// BenchmarkBurst sends 500 deliveries of 28 KB over HTTP, 50 at a time, while the workers check what has arrived.
func BenchmarkBurst(b *testing.B) {
	const deliveries, senders = 500, 50
	var times []time.Duration
	for b.Loop() {
		b.StopTimer()
		r := largeRepository(b, 50*time.Millisecond)
		addFault(b, r, "topic", 1)
		due := make(chan githubtest.Delivery, deliveries)
		for range deliveries {
			r.Open(githubtest.Pull{Branch: "topic"})
			d := r.Take()[0]
			d.Body = fmt.Appendf(nil, `{"padding": "%028000d", %s`, 0, d.Body[1:])
			due <- d
		}
		close(due)
		listener := httptest.NewServer(r.App)
		b.StartTimer()

		var mu sync.Mutex
		var burst sync.WaitGroup
		for range senders {
			burst.Go(func() {
				for d := range due {
					took := timePost(b, listener, d)
					mu.Lock()
					times = append(times, took)
					mu.Unlock()
				}
			})
		}
		burst.Wait()

		b.StopTimer()
		listener.Close()
		r.Close()
		r.App.Queue.Drain(0)
		b.StartTimer()
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

// timePost times a delivery on a connection of its own, as GitHub makes it.
func timePost(b *testing.B, listener *httptest.Server, d githubtest.Delivery) time.Duration {
	request, _ := http.NewRequest(http.MethodPost, listener.URL+"/webhook", bytes.NewReader(d.Body))
	request.Header, request.Close = d.Header(), true
	start := time.Now()
	response, err := listener.Client().Do(request)
	if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusAccepted {
		b.Errorf("got %v, %v", response, err)
	}
	return time.Since(start)
}
