package github

import (
	"errors"
	"fmt"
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

type payload interface {
	GetAction() string
	GetInstallation() *gh.Installation
	GetRepo() *gh.Repository
	GetSender() *gh.User
}

// ParseEvent reads a webhook's body. name is its X-GitHub-Event header.
func ParseEvent(name string, body []byte) (Event, error) {
	switch name {
	case "pull_request", "check_run", "check_suite", "merge_group":
	default:
		return Event{}, ErrOtherEvent
	}
	parsed, err := gh.ParseWebHook(name, body)
	if err != nil {
		return Event{}, fmt.Errorf("the body is not a %s event", name)
	}
	p, ok := parsed.(payload)
	if !ok || p.GetAction() == "" {
		return Event{}, fmt.Errorf("the %s event has no action", name)
	}
	event := Event{
		Kind:         name + "." + p.GetAction(),
		Installation: p.GetInstallation().GetID(),
		Repository:   Repository{ID: p.GetRepo().GetID(), Owner: p.GetRepo().GetOwner().GetLogin(), Name: p.GetRepo().GetName()},
		Sender:       p.GetSender().GetLogin(),
	}
	switch p := p.(type) {
	case *gh.PullRequestEvent:
		event.Pull, event.Head, event.Before = p.GetNumber(), p.GetPullRequest().GetHead().GetSHA(), p.GetBefore()
		event.BaseChanged = p.GetChanges().GetBase() != nil
	case *gh.CheckRunEvent:
		event.Head, event.ExternalID = p.GetCheckRun().GetHeadSHA(), p.GetCheckRun().GetExternalID()
		if p.RequestedAction != nil {
			event.Button = p.RequestedAction.Identifier
		}
	case *gh.CheckSuiteEvent:
		event.Head = p.GetCheckSuite().GetHeadSHA()
	case *gh.MergeGroupEvent:
		group := p.GetMergeGroup()
		event.Head, event.BaseSHA = group.GetHeadSHA(), group.GetBaseSHA()
		event.BaseRef = strings.TrimPrefix(group.GetBaseRef(), "refs/heads/")
	}
	return event, nil
}
