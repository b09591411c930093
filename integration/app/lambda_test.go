//go:build integration

package app

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/ekscheck/ekscheck/integration/internal/programs"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/demo"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

func TestTemplatePassesCfnLint(t *testing.T) {
	// conda-forge's launcher for cfn-lint does not start, so its module is run by the Python beside it.
	python := filepath.Join(filepath.Dir(programs.Find(t, "cfn-lint")), "python")
	cmd := exec.Command(python, "-c", "from cfnlint.runner import main; main()", "--include-checks", "I", "--", filepath.Join(top, "template.yaml"))
	cmd.Env = []string{"AWS_EC2_METADATA_DISABLED=true", "AWS_DEFAULT_REGION=us-east-1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// cloud is moto with the stack's queue, secrets and outputs.
type cloud struct {
	*bottest.Rig
	t        *testing.T
	env      []string
	sqs      *sqs.Client
	queueURL *string
}

func newCloud(t *testing.T, r *bottest.Rig) *cloud {
	address := programs.FreeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	programs.Start(t, nil, programs.Find(t, "moto_server"), "-H", host, "-p", port)
	programs.AwaitPort(t, address)
	config := aws.Config{Region: "us-east-1", BaseEndpoint: new("http://" + address), Credentials: credentials.NewStaticCredentialsProvider("test", "test", "")}
	c := &cloud{Rig: r, t: t, sqs: sqs.NewFromConfig(config)}

	queue, err := c.sqs.CreateQueue(t.Context(), &sqs.CreateQueueInput{
		QueueName: new("jobs.fifo"), Attributes: map[string]string{"FifoQueue": "true", "VisibilityTimeout": "900"},
	})
	r.Must(err)
	secret := func(name string) string {
		created, err := secretsmanager.NewFromConfig(config).CreateSecret(t.Context(), &secretsmanager.CreateSecretInput{Name: &name})
		r.Must(err)
		return *created.ARN
	}
	webhookSecret, appSecret := secret("webhook"), secret("app")
	// moto has no SAM transform, so this stack has only the outputs of template.yaml.
	_, err = cloudformation.NewFromConfig(config).CreateStack(t.Context(), &cloudformation.CreateStackInput{
		StackName: new("ekscheck"),
		TemplateBody: new(fmt.Sprintf(`{"Resources": {}, "Outputs": {"WebhookUrl": {"Value": "https://hook.example/"},
			"GitHubApiUrl": {"Value": %q}, "WebhookSecretArn": {"Value": %q}, "AppSecretArn": {"Value": %q}}}`, r.APIURL, webhookSecret, appSecret)),
	})
	r.Must(err)
	c.queueURL, c.env = queue.QueueUrl, []string{
		"AWS_ENDPOINT_URL=" + *config.BaseEndpoint, "AWS_REGION=us-east-1", "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test",
		"EKSCHECK_QUEUE_URL=" + *queue.QueueUrl, "EKSCHECK_WEBHOOK_SECRET_ARN=" + webhookSecret, "EKSCHECK_APP_SECRET_ARN=" + appSecret,
		"GITHUB_API_URL=" + r.APIURL,
	}
	return c
}

// function starts the binary under the runtime emulator, and returns the URL that invokes it.
func (c *cloud) function(binary, role string) (string, *bottest.Log) {
	address := programs.FreeAddress(c.t)
	_, log := programs.Start(c.t, append([]string{"EKSCHECK_ROLE=" + role, "AWS_LAMBDA_FUNCTION_TIMEOUT=120"}, c.env...), programs.Find(c.t, "aws-lambda-rie"),
		"--runtime-interface-emulator-address", address, "--runtime-api-address", programs.FreeAddress(c.t), binary)
	programs.AwaitPort(c.t, address)
	return "http://" + address + "/2015-03-31/functions/function/invocations", log
}

func invoke[Response, Event any](c *cloud, url string, event Event) Response {
	c.t.Helper()
	payload, err := json.Marshal(event)
	c.Must(err)
	answer, err := http.Post(url, "application/json", bytes.NewReader(payload))
	c.Must(err)
	defer answer.Body.Close()
	var response Response
	decoder := json.NewDecoder(answer.Body)
	decoder.DisallowUnknownFields() // A function's error has other fields.
	c.Must(decoder.Decode(&response))
	return response
}

func (c *cloud) deliver(receiver string, d githubtest.Delivery, want int) {
	c.t.Helper()
	request := events.LambdaFunctionURLRequest{Version: "2.0", Headers: map[string]string{}, Body: base64.StdEncoding.EncodeToString(d.Body), IsBase64Encoded: true}
	request.RequestContext.HTTP.Method = http.MethodPost
	for name, values := range d.Header() {
		request.Headers[strings.ToLower(name)] = values[0]
	}
	response := invoke[events.LambdaFunctionURLResponse](c, receiver, request)
	if c.Record(d, response.StatusCode); response.StatusCode != want {
		c.t.Fatalf("the receiver answered %+v, want %d", response, want)
	}
}

// poll does once what Lambda's poller does. It reports whether there was a message.
func (c *cloud) poll(worker string) bool {
	received, err := c.sqs.ReceiveMessage(c.t.Context(), &sqs.ReceiveMessageInput{
		QueueUrl: c.queueURL, MessageSystemAttributeNames: []types.MessageSystemAttributeName{types.MessageSystemAttributeNameAll},
	})
	c.Must(err)
	for _, m := range received.Messages {
		record := events.SQSMessage{MessageId: *m.MessageId, ReceiptHandle: *m.ReceiptHandle, Body: *m.Body, Attributes: m.Attributes}
		if len(invoke[events.SQSEventResponse](c, worker, events.SQSEvent{Records: []events.SQSMessage{record}}).BatchItemFailures) == 0 {
			_, err := c.sqs.DeleteMessage(c.t.Context(), &sqs.DeleteMessageInput{QueueUrl: c.queueURL, ReceiptHandle: m.ReceiptHandle})
			c.Must(err)
		}
	}
	return len(received.Messages) > 0
}

// createApp runs ekscheck app create, and plays the browser that comes back from GitHub.
func (c *cloud) createApp(cli string) {
	cmd, output := programs.Start(c.t, c.env, cli, "app", "create", "--org", "acme", "--allow-commits")
	var page []string
	programs.Eventually(c.t, "the page's address", func() bool {
		if strings.Contains(output.String(), "ekscheck:") {
			c.t.Fatal(output)
		}
		page = regexp.MustCompile(`(http://127\S+)/\?(state=\S+)\n`).FindStringSubmatch(output.String())
		return page != nil
	})
	response, err := http.Get(page[1] + "/created?code=" + githubtest.ManifestCode + "&" + page[2])
	c.Must(err)
	c.Must(response.Body.Close())
	c.Must(cmd.Wait())

	again, refusal := programs.Start(c.t, c.env, cli, "app", "create", "--allow-commits")
	if again.Wait() == nil {
		c.t.Error("the credentials could be overwritten without --replace")
	}
	c.Contains(refusal.String(), "has an App already")
}

func TestFromAnEmptyStackToAFinishedCheckRun(t *testing.T) {
	base, err := demo.Files("base")
	r := bottest.New(t, base, githubtest.Options{})
	r.Must(err)
	c, binary := newCloud(t, r), build(t, "lambda")
	receiver, receiverLog := c.function(binary, "receiver")
	worker, workerLog := c.function(binary, "worker")
	sweep, _ := c.function(binary, "sweep")

	// Until the App exists the delivery is refused. The sweep then has it sent again.
	pull := r.Propose("topic", githubtest.Files{"broken.tf": "resource \"aws_eks_addon\" \"hunter2\" {\n"})
	c.deliver(receiver, r.Take()[0], http.StatusServiceUnavailable)
	invoke[struct{}](c, sweep, struct{}{})
	c.createApp(build(t, "cmd/ekscheck"))
	invoke[struct{}](c, sweep, struct{}{})
	again := r.Take()
	if len(again) != 1 {
		t.Fatalf("%d redeliveries", len(again))
	}
	c.deliver(receiver, again[0], http.StatusAccepted)
	c.deliver(receiver, again[0], http.StatusAccepted)
	if !c.poll(worker) || c.poll(worker) {
		t.Error("two copies of a delivery did not become one message")
	}
	r.Contains(r.Expect(pull, "failure").Output.Summary, "syntax-error")
	r.ExpectComments(pull, 1)

	// A rate limit hands the message back, and it returns long before the queue's own timeout.
	r.Commit("topic", githubtest.Files{"broken.tf": githubtest.Deleted})
	c.deliver(receiver, r.Take()[0], http.StatusAccepted)
	r.FailFirst(1, "GET", "/compare/", githubtest.SecondaryRateLimit(429, 10))
	if !c.poll(worker) || c.poll(worker) {
		t.Error("the message was not held back")
	}
	programs.Eventually(t, "the second try", func() bool { return c.poll(worker) })
	r.Expect(pull, "success")
	r.Contains(r.ExpectComments(pull, 1)[0].Body, "**Fixed**")

	logs := receiverLog.String() + workerLog.String()
	r.Contains(logs, `"msg":"check run concluded","delivery":"`+again[0].GUID+`","repository":"acme/infra","pull":1`, `"try":2`)
	for _, secret := range []string{githubtest.WebhookSecret, "PRIVATE KEY", "ghs_", "hunter2"} {
		if strings.Contains(logs, secret) {
			t.Errorf("the logs hold %q", secret)
		}
	}
}
