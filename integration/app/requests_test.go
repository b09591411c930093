//go:build integration

package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/bot/sweep"
	"github.com/ekscheck/ekscheck/internal/github"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// operations are all that the App may call. Each must be seen, and nothing else.
var operations = []string{
	"Blobs", "Commit", "Resolve", "Threads",
	"apps/create-from-manifest", "apps/create-installation-access-token", "apps/get-authenticated",
	"apps/list-webhook-deliveries", "apps/redeliver-webhook-delivery",
	"checks/create", "checks/get", "checks/list-for-ref", "checks/update",
	"git/get-blob", "git/get-ref", "git/get-tree",
	"pulls/create-review", "pulls/create-review-comment", "pulls/get", "pulls/list", "pulls/list-files",
	"pulls/list-review-comments", "pulls/update-review-comment",
	"repos/compare-commits-with-basehead", "repos/get-collaborator-permission-level", "repos/get-content",
}

// everyRequest takes the App through all that it does.
func everyRequest(t *testing.T) []githubtest.Request {
	r := bottest.New(t, githubtest.Files{"far.tf": "# caf\xe9\n"}, githubtest.Options{AllowCommits: true})
	r.FailFirst(1, "POST", "/reviews", githubtest.Invalid)
	pull := r.Propose("topic", githubtest.Files{"main.tf": "a = \"error:far\"\nb = \"warning:unsafe\"\n"})
	run := r.Expect(pull, "failure")
	r.FailFirst(1, "PATCH", "/check-runs", githubtest.LostAnswer)
	r.Press(run, run.Actions[0].Identifier, "passer-by")
	r.Press(run, run.Actions[0].Identifier, githubtest.Writer)
	r.Settle()
	r.FailFirst(1, "PATCH", "/check-runs", githubtest.LostAnswer)
	r.RerunAll(r.Pull(pull).Head)
	r.Record(r.Take()[0], 503)
	r.Must(sweep.Run(t.Context(), r.Worker.App, time.Now(), r.Worker.Log))
	r.Expect(pull, "neutral")

	// The toy engine suggests single lines only.
	repo := r.Worker.App.Repo(githubtest.Installation, github.Repository{ID: githubtest.RepositoryID, Owner: githubtest.Owner, Name: githubtest.Name})
	head, lines := github.Pull{Number: pull, HeadSHA: r.Pull(pull).Head}, github.Draft{Anchor: github.Anchor{Path: "main.tf", First: 1, Last: 2}, Body: "two lines"}
	r.Must(repo.PostReview(t.Context(), head, "review", []github.Draft{lines}))
	r.Must(repo.PostComment(t.Context(), head, lines))
	_, err := github.ConvertManifest(t.Context(), r.APIURL, githubtest.ManifestCode)
	r.Must(err)
	return r.Requests()
}

type descriptions struct {
	rest    *openapi3.T
	graphQL *ast.Schema
}

func TestRequestsFitGitHubsDescriptions(t *testing.T) {
	rest, err := openapi3.NewLoader().LoadFromData(published(t, "openapi/generated/api.github.com.json"))
	if err != nil {
		t.Fatal(err)
	}
	d := descriptions{rest, loadSchema(t)}
	seen := map[string]bool{}
	for _, request := range everyRequest(t) {
		name, err := d.check(request)
		if seen[name] = true; err != nil {
			t.Errorf("%s %s %s: %v", request.Method, request.Path, request.Body, err)
		}
	}
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, operations) {
		t.Errorf("operations: %q", got)
	}

	for _, wrong := range []githubtest.Request{
		{Method: "GET", Path: "/repos/o/r/pulls?state=ajar"},
		{Method: "GET", Path: "/repos/o/r/pulls?colour=red"},
		{Method: "POST", Path: "/repos/o/r/pulls/1/reviews", Body: []byte(`{"event": "SHRUG"}`)},
		{Method: "POST", Path: "/repos/o/r/pulls/1/reviews", Body: []byte(`{"comments": [{"path": "p", "body": "b", "row": 1}]}`)},
		{Method: "POST", Path: "/graphql", Body: []byte(`{"query": "query Q { viewer { shoeSize } }"}`)},
	} {
		if _, err := d.check(wrong); err == nil {
			t.Errorf("the check lets %s %s through", wrong.Path, wrong.Body)
		}
	}
}

// loadSchema parses GitHub's schema, which declares some fields twice.
func loadSchema(t *testing.T) *ast.Schema {
	document, err := parser.ParseSchemas(validator.Prelude, &ast.Source{Input: string(published(t, "graphql-schema/schema.graphql"))})
	if err != nil {
		t.Fatal(err)
	}
	for _, definition := range document.Definitions {
		definition.Fields = slices.CompactFunc(definition.Fields, func(a, b *ast.FieldDefinition) bool { return a.Name == b.Name })
	}
	schema, err := validator.ValidateSchemaDocument(document)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// check validates a request and returns the name of its operation.
func (d descriptions) check(request githubtest.Request) (string, error) {
	if request.Path == "/graphql" {
		return d.checkGraphQL(request.Body)
	}
	address, err := url.Parse(request.Path)
	if err != nil {
		return "", err
	}
	operation := d.find(request.Method, address.Path)
	if operation == nil {
		return "", fmt.Errorf("no operation has this path")
	}
	for name, values := range address.Query() {
		if err := checkParameter(operation.Parameters.GetByInAndName("query", name), values[0]); err != nil {
			return operation.OperationID, fmt.Errorf("%s: %w", name, err)
		}
	}
	return operation.OperationID, checkBody(operation.RequestBody, request.Body)
}

var (
	// These parameters may hold slashes.
	multiSegment = strings.NewReplacer("/ref/{ref}", "/ref/.+", "{path}", ".+")
	parameter    = regexp.MustCompile(`\{[\w-]+\}`)
)

func (d descriptions) find(method, path string) *openapi3.Operation {
	for _, template := range d.rest.Paths.InMatchingOrder() {
		operation := d.rest.Paths.Value(template).GetOperation(method)
		if operation == nil || !strings.HasPrefix(template, path[:4]) {
			continue
		}
		if regexp.MustCompile("^" + parameter.ReplaceAllString(multiSegment.Replace(template), "[^/]+") + "$").MatchString(path) {
			return operation
		}
	}
	return nil
}

func checkParameter(p *openapi3.Parameter, text string) error {
	if p == nil {
		return fmt.Errorf("no such parameter")
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && p.Schema.Value.Type.Is("integer") {
		return p.Schema.Value.VisitJSON(number)
	}
	return p.Schema.Value.VisitJSON(text)
}

func checkBody(description *openapi3.RequestBodyRef, body []byte) error {
	if text := strings.TrimSpace(string(body)); text == "" || text == "null" { // ghinstallation sends null for no options.
		if description != nil && description.Value.Required {
			return fmt.Errorf("the body is missing")
		}
		return nil
	}
	var value any
	if err := json.Unmarshal(body, &value); err != nil || description == nil {
		return fmt.Errorf("the body is not JSON, or the operation takes none")
	}
	schema := description.Value.Content.Get("application/json").Schema.Value
	forbidOtherFields(schema)
	return schema.VisitJSON(value, openapi3.VisitAsRequest())
}

// forbidOtherFields makes a misspelt field an error. GitHub would ignore it.
func forbidOtherFields(schema *openapi3.Schema) {
	if len(schema.Properties) > 0 {
		schema.AdditionalProperties = openapi3.AdditionalProperties{Has: new(false)}
	}
	for _, property := range schema.Properties {
		forbidOtherFields(property.Value)
	}
	if schema.Items != nil {
		forbidOtherFields(schema.Items.Value)
	}
}

func (d descriptions) checkGraphQL(body []byte) (string, error) {
	var request struct {
		Query     string
		Variables map[string]any
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return "", err
	}
	query, problems := gqlparser.LoadQueryWithRules(d.graphQL, request.Query, nil)
	if len(problems) > 0 {
		return "", problems
	}
	_, err := validator.VariableValues(d.graphQL, query.Operations[0], request.Variables)
	return query.Operations[0].Name, err
}
