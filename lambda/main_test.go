package main

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"go.yaml.in/yaml/v3"

	"github.com/ekscheck/ekscheck/internal/awsapp/secrets"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/bot/job"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// resource is what the test reads of the template. A !Ref or !GetAtt reads as its argument.
type resource struct {
	Properties struct {
		Role        string `yaml:"Role"`
		Timeout     int    `yaml:"Timeout"`
		Environment struct {
			Variables map[string]string `yaml:"Variables"`
		} `yaml:"Environment"`
		Policies []struct {
			Document struct {
				Statements []struct {
					Actions  []string `yaml:"Action"`
					Resource string   `yaml:"Resource"`
				} `yaml:"Statement"`
			} `yaml:"PolicyDocument"`
		} `yaml:"Policies"`
		ManagedPolicies   []string `yaml:"ManagedPolicyArns"`
		VisibilityTimeout int      `yaml:"VisibilityTimeout"`
		Redrive           struct {
			MaxReceiveCount int `yaml:"maxReceiveCount"`
		} `yaml:"RedrivePolicy"`
	} `yaml:"Properties"`
}

// stack runs the template's functions against a stand-in for AWS, in which a resource's name is its id.
type stack struct {
	*bottest.Rig
	t         *testing.T
	resources map[string]resource
	config    aws.Config
	secrets   map[string]string
	queued    []string
	// function is the one being invoked. calls and variables hold what each has used.
	function         string
	calls, variables map[string][]string
}

func newStack(t *testing.T) *stack {
	s := &stack{Rig: bottest.New(t, nil, githubtest.Options{}), t: t, calls: map[string][]string{}, variables: map[string][]string{}}
	text, err := os.ReadFile("../template.yaml")
	s.Must(err)
	var template struct {
		Resources map[string]resource `yaml:"Resources"`
	}
	s.Must(yaml.Unmarshal(text, &template))
	app, err := json.Marshal(secrets.App{Version: 1, AppID: githubtest.AppID, PrivateKey: string(githubtest.PrivateKey())})
	s.Must(err)
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.resources, s.secrets = template.Resources, map[string]string{"WebhookSecret": githubtest.WebhookSecret, "AppSecret": string(app)}
	s.config = aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}}
	return s
}

func (s *stack) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ SecretID, QueueURL, MessageBody string }
	_ = json.NewDecoder(r.Body).Decode(&request)
	service, action, _ := strings.Cut(strings.Replace(r.Header.Get("X-Amz-Target"), "AmazonSQS", "sqs", 1), ".")
	s.calls[s.function] = append(s.calls[s.function], service+":"+action+" "+request.SecretID+request.QueueURL)
	if action == "SendMessage" {
		s.queued = append(s.queued, request.MessageBody)
	}
	if request.SecretID != "" && s.secrets[request.SecretID] == "" {
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, `{"__type": "ResourceNotFoundException"}`)
		return
	}
	_ = json.NewEncoder(w).Encode(map[string]string{"SecretString": s.secrets[request.SecretID]})
}

func invoke[Response, Event any](s *stack, function string, event Event) (response Response) {
	s.function = function
	getenv := func(name string) string {
		s.variables[function] = append(s.variables[function], name)
		return strings.Replace(s.resources[function].Properties.Environment.Variables[name], "GitHubApiUrl", s.APIURL, 1)
	}
	if function != "Receiver" && getenv("GITHUB_API_URL") != s.APIURL {
		s.t.Fatalf("%s is not told where GitHub is", function)
	}
	s.variables[function] = nil
	handler, err := newHandler(getenv, s.config, slog.New(slog.DiscardHandler))
	s.Must(err)
	payload, err := json.Marshal(event)
	s.Must(err)
	answer, err := handler.Invoke(s.t.Context(), payload)
	s.Must(err)
	s.Must(json.Unmarshal(answer, &response))
	return response
}

func (s *stack) receive(d githubtest.Delivery) int {
	request := events.LambdaFunctionURLRequest{Headers: map[string]string{}, Body: base64.StdEncoding.EncodeToString(d.Body), IsBase64Encoded: true}
	request.RequestContext.HTTP.Method = http.MethodPost
	for name, values := range d.Header() {
		request.Headers[strings.ToLower(name)] = values[0]
	}
	return invoke[events.LambdaFunctionURLResponse](s, "Receiver", request).StatusCode
}

// work hands the queued messages to the worker, and returns how many it hands back.
func (s *stack) work() int {
	var event events.SQSEvent
	for _, body := range s.queued {
		event.Records = append(event.Records, events.SQSMessage{Body: body, ReceiptHandle: "handle"})
	}
	s.queued = nil
	return len(invoke[events.SQSEventResponse](s, "Worker", event).BatchItemFailures)
}

func set(items ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(items...))))
}

func TestTemplateGivesWhatTheCodeUsesAndNoMore(t *testing.T) {
	s := newStack(t)
	pull := s.Propose("topic", githubtest.Files{"README.md": "hello"})
	s.RerunAll(s.Pull(pull).Head) // The worker queues a job of its own for this.
	for _, d := range s.Take() {
		if status := s.receive(d); status != http.StatusAccepted {
			t.Fatalf("the receiver answered %d", status)
		}
	}
	if failed := s.work() + s.work(); failed != 0 || len(s.Runs("")) != 2 {
		t.Fatalf("%d jobs failed, with runs %+v", failed, s.Runs(""))
	}
	s.Expect(pull, "success")
	if s.queued = []string{`{"version": 99}`, "behind it"}; s.work() != 2 {
		t.Error("a message was dropped or overtaken")
	}
	invoke[struct{}](s, "Sweep", struct{}{})

	// Lambda itself writes the logs and polls the queue, with the function's role.
	s.calls["Worker"] = append(s.calls["Worker"], "sqs:ReceiveMessage Jobs", "sqs:DeleteMessage Jobs", "sqs:GetQueueAttributes Jobs")
	for _, name := range []string{"Receiver", "Worker", "Sweep"} {
		function := s.resources[name].Properties
		if given, read := slices.Sorted(maps.Keys(function.Environment.Variables)), set(s.variables[name]); !slices.Equal(given, read) {
			t.Errorf("%s is given %v and reads %v", name, given, read)
		}
		role := s.resources[strings.TrimSuffix(function.Role, ".Arn")].Properties
		granted := role.ManagedPolicies
		for _, policy := range role.Policies {
			for _, statement := range policy.Document.Statements {
				for _, action := range statement.Actions {
					granted = append(granted, action+" "+strings.TrimSuffix(statement.Resource, ".Arn"))
				}
			}
		}
		used := set(s.calls[name], []string{"logs:CreateLogStream " + name + "Logs", "logs:PutLogEvents " + name + "Logs"})
		if !slices.Equal(set(granted), used) {
			t.Errorf("%s is granted %q and uses %q", name, set(granted), used)
		}
	}
	queue := s.resources["Jobs"].Properties
	if queue.Redrive.MaxReceiveCount != job.MaxTries || queue.VisibilityTimeout <= s.resources["Worker"].Properties.Timeout {
		t.Errorf("the queue does not fit the worker: %+v", queue)
	}
}

func TestStackWithoutSecretsRefusesAndWaits(t *testing.T) {
	s := newStack(t)
	s.Propose("topic", githubtest.Files{"README.md": "hello"})
	d := s.Take()[0]
	s.receive(d)
	clear(s.secrets)
	invoke[struct{}](s, "Sweep", struct{}{})
	if status, failed := s.receive(d), s.work(); status != http.StatusServiceUnavailable || failed != 1 || len(s.Requests()) > 0 {
		t.Errorf("status %d, %d jobs kept, requests %v", status, failed, s.Requests())
	}
}
