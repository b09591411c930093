package githubtest

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"
)

var repositoryJSON = object{"id": RepositoryID, "name": Name, "full_name": Owner + "/" + Name, "owner": object{"login": Owner}}

// Delivery is a webhook.
type Delivery struct {
	GUID, Event string
	Body        []byte
}

// Header returns the delivery's headers, signed with WebhookSecret.
func (d Delivery) Header() http.Header {
	mac := hmac.New(sha256.New, []byte(WebhookSecret))
	mac.Write(d.Body)
	header := http.Header{}
	header.Set("Content-Type", "application/json")
	header.Set("X-GitHub-Event", d.Event)
	header.Set("X-GitHub-Delivery", d.GUID)
	header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	return header
}

func (s *Server) emit(event, action, sender string, payload object) {
	payload["action"], payload["repository"] = action, repositoryJSON
	payload["installation"], payload["sender"] = object{"id": Installation}, object{"login": sender}
	body, _ := json.Marshal(payload) // It holds only strings, numbers and objects.
	s.outbox = append(s.outbox, Delivery{GUID: s.nextGUID(), Event: event, Body: body})
}

func (s *Server) emitPull(p *Pull, action string, payload object) {
	payload["number"], payload["pull_request"] = p.Number, s.pullJSON(p)
	s.emit("pull_request", action, Writer, payload)
}

// Rerun presses "Re-run" on a run.
func (s *Server) Rerun(run Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emit("check_run", "rerequested", Writer, object{"check_run": run.json()})
}

// RerunAll presses "Re-run all checks" on a commit. As for a fork, the event names no pull request.
func (s *Server) RerunAll(commit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emit("check_suite", "rerequested", Writer, object{"check_suite": object{"head_sha": commit, "pull_requests": []object{}}})
}

// Press has a user press a button of a run.
func (s *Server) Press(run Run, button, user string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emit("check_run", "requested_action", user, object{"check_run": run.json(), "requested_action": object{"identifier": button}})
}

// QueueMerge builds a merge group that changes files on top of main, and returns its head.
func (s *Server) QueueMerge(files Files) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	branch := fmt.Sprint("gh-readonly-queue/main/pr-", s.nextID())
	head, err := s.push(branch, "Merge", files)
	group := object{"head_sha": head, "head_ref": "refs/heads/" + branch, "base_sha": s.branches["main"], "base_ref": "refs/heads/main"}
	s.emit("merge_group", "checks_requested", Writer, object{"merge_group": group})
	return head, err
}

// Take returns the webhooks that are due, and leaves it to the caller to send them.
func (s *Server) Take() []Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	due := s.outbox
	s.outbox = nil
	return due
}

// attempt is a row of the App's list of deliveries.
type attempt struct {
	Delivery
	status     int
	at         time.Time
	redelivery bool
}

// Send posts a webhook, records the attempt, and returns the status of the answer.
func (s *Server) Send(url string, d Delivery) (int, error) {
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(d.Body))
	if err != nil {
		return 0, err
	}
	request.Header = d.Header()
	status := 0
	response, err := s.http.Client().Do(request)
	if err == nil {
		status, err = response.StatusCode, response.Body.Close()
	}
	s.Record(d, status)
	return status, err
}

// Record lists an attempt at a delivery that the caller has made.
func (s *Server) Record(d Delivery, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	again := slices.ContainsFunc(s.attempts, func(a *attempt) bool { return a.GUID == d.GUID })
	s.attempts = append(s.attempts, &attempt{d, status, time.Now(), again})
}

func (s *Server) listAttempts(w http.ResponseWriter, r *http.Request) error {
	size := min(cmp.Or(number(r.URL.Query().Get("per_page")), 30), 100)
	id := cmp.Or(number(r.URL.Query().Get("cursor")), len(s.attempts))
	rows := []object{}
	for ; id > 0 && len(rows) < size; id-- {
		a := s.attempts[id-1]
		rows = append(rows, object{"id": id, "guid": a.GUID, "event": a.Event, "status_code": a.status, "delivered_at": a.at, "redelivery": a.redelivery})
	}
	if id > 0 {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?cursor=%d>; rel="next"`, r.Host, r.URL.Path, id))
	}
	return reply(w, http.StatusOK, rows)
}

func (s *Server) redeliver(w http.ResponseWriter, r *http.Request) error {
	id := number(r.PathValue("id"))
	if id < 1 || id > len(s.attempts) {
		return errNotFound
	}
	s.outbox = append(s.outbox, s.attempts[id-1].Delivery)
	return reply(w, http.StatusAccepted, object{})
}
