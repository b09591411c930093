package github

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// Event holds what the App uses of a webhook. The fields that its kind does not have are zero.
type Event struct {
	// Kind is the event's name and action, such as "pull_request.opened".
	Kind         string
	Installation int64
	Repository   Repository
	Sender       string
	Pull         int
	// Head is the commit that the event is about. Before is the head that a push replaced.
	Head, Before string
	BaseChanged  bool
	// BaseRef and BaseSHA are the branch and the commit on which a merge group is built.
	BaseRef, BaseSHA string
	// ExternalID is the check run's, and Button the id of the button pressed on it.
	ExternalID, Button string
}

// Signed reports whether signature, the X-Hub-Signature-256 header, is that of body. Nothing is signed by an
// empty secret.
func Signed(body []byte, signature, secret string) bool {
	return secret != "" && strings.HasPrefix(signature, "sha256=") && gh.ValidateSignature(signature, body, []byte(secret)) == nil
}

// ErrOtherEvent is returned for an event that the App has no use for.
var ErrOtherEvent = errors.New("the App does not use this event")

// payload holds the fields that are used. go-github's own types refuse a whole event over one that is not,
// such as the timestamps in two of GitHub's examples.
type payload struct {
	Action       string
	Installation struct{ ID int64 }
	Repository   struct {
		ID    int64
		Name  string
		Owner struct{ Login string }
	}
	Sender struct{ Login string }

	Number      int
	Before      string
	Changes     struct{ Base *struct{} }
	PullRequest struct{ Head struct{ SHA string } } `json:"pull_request"`

	CheckRun        subject                     `json:"check_run"`
	CheckSuite      subject                     `json:"check_suite"`
	MergeGroup      subject                     `json:"merge_group"`
	RequestedAction struct{ Identifier string } `json:"requested_action"`
}

type subject struct {
	HeadSHA    string `json:"head_sha"`
	BaseSHA    string `json:"base_sha"`
	BaseRef    string `json:"base_ref"`
	ExternalID string `json:"external_id"`
}

// ParseEvent reads a webhook's body. name is its X-GitHub-Event header.
func ParseEvent(name string, body []byte) (Event, error) {
	if !slices.Contains([]string{"pull_request", "check_run", "check_suite", "merge_group"}, name) {
		return Event{}, ErrOtherEvent
	}
	var p payload
	if json.Unmarshal(body, &p) != nil || p.Action == "" {
		return Event{}, fmt.Errorf("the body is not a %s event", name)
	}
	return Event{
		Kind:         name + "." + p.Action,
		Installation: p.Installation.ID,
		Repository:   Repository{ID: p.Repository.ID, Owner: p.Repository.Owner.Login, Name: p.Repository.Name},
		Sender:       p.Sender.Login,
		Pull:         p.Number,
		Head:         cmp.Or(p.PullRequest.Head.SHA, p.CheckRun.HeadSHA, p.CheckSuite.HeadSHA, p.MergeGroup.HeadSHA),
		Before:       p.Before,
		BaseChanged:  p.Changes.Base != nil,
		BaseRef:      strings.TrimPrefix(p.MergeGroup.BaseRef, "refs/heads/"),
		BaseSHA:      p.MergeGroup.BaseSHA,
		ExternalID:   p.CheckRun.ExternalID,
		Button:       p.RequestedAction.Identifier,
	}, nil
}
