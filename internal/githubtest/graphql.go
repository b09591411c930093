package githubtest

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

// graphQLRequest holds the variables of every operation that the stand-in knows. It recognises an operation by
// its field, and leaves checking the text against GitHub's schema to the integration tests.
type graphQLRequest struct {
	Query     string
	Variables struct {
		Owner, Name   string
		Number        int
		After, Thread string
		Input         struct {
			Branch          struct{ RepositoryNameWithOwner, BranchName string }
			ExpectedHeadOid string
			Message         struct{ Headline, Body string }
			FileChanges     struct {
				Additions []struct {
					Path     string
					Contents []byte
				}
			}
		}
	}
}

func graphQLError(kind, message string) object {
	return object{"data": nil, "errors": []object{{"type": kind, "message": message}}}
}

func (s *Server) graphQL(w http.ResponseWriter, r *http.Request) error {
	request, err := decode[graphQLRequest](r)
	if err != nil {
		return err
	}
	var answer object
	mutation := strings.HasPrefix(request.Query, "mutation")
	switch {
	case mutation && !s.options.AllowCommits:
		answer = graphQLError("FORBIDDEN", "Resource not accessible by integration")
	case strings.Contains(request.Query, "createCommitOnBranch"):
		answer, err = s.createCommit(request)
	case strings.Contains(request.Query, "resolveReviewThread"):
		answer = s.resolveThread(request.Variables.Thread)
	case request.Variables.Owner != Owner || request.Variables.Name != Name:
		answer = graphQLError("NOT_FOUND", "Could not resolve to a Repository")
	case strings.Contains(request.Query, "reviewThreads"):
		answer = s.reviewThreads(request.Variables.Number, number(request.Variables.After))
	default:
		answer, err = s.blobTexts(request.Query)
	}
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, answer)
}

var blobAlias = lazy.Regexp(`(\w+): object\(oid: "([0-9a-f]{40})"\)`)

// Blobs returns the ids of the blobs that a request reads.
func (r Request) Blobs() []string {
	if _, id, ok := strings.Cut(r.Path, "/git/blobs/"); ok {
		return []string{id}
	}
	var ids []string
	for _, m := range blobAlias().FindAllStringSubmatch(strings.ReplaceAll(string(r.Body), `\"`, `"`), -1) {
		ids = append(ids, m[2])
	}
	return ids
}

// blobTexts gives no text for a binary blob, cuts a long one, and mangles what is not UTF-8.
func (s *Server) blobTexts(query string) (object, error) {
	aliases := blobAlias().FindAllStringSubmatch(query, -1)
	var ids []string
	for _, m := range aliases {
		ids = append(ids, m[2])
	}
	blobs, err := s.repo.blobs(ids...)
	repository := object{}
	for _, m := range aliases {
		switch text, ok := blobs[m[2]]; {
		case !ok:
			repository[m[1]] = nil
		case strings.Contains(text, "\x00"):
			repository[m[1]] = object{"text": nil}
		default:
			repository[m[1]] = object{"text": text[:min(len(text), 512_000)]}
		}
	}
	return object{"data": object{"repository": repository}}, err
}

func (s *Server) reviewThreads(pull, skip int) object {
	comments := s.commentsOn(pull)
	end := min(skip+100, len(comments))
	nodes := []object{}
	for _, c := range comments[skip:end] {
		nodes = append(nodes, object{
			"id": fmt.Sprint("thread-", c.ID), "isResolved": c.Resolved, "isOutdated": c.Outdated,
			"comments": object{"nodes": []object{{"id": fmt.Sprint("comment-", c.ID)}}},
		})
	}
	threads := object{"nodes": nodes, "pageInfo": object{"hasNextPage": end < len(comments), "endCursor": fmt.Sprint(end)}}
	return object{"data": object{"repository": object{"pullRequest": object{"reviewThreads": threads}}}}
}

func (s *Server) resolveThread(thread string) object {
	id := number(strings.TrimPrefix(thread, "thread-"))
	if id < 1 || id > len(s.comments) {
		return graphQLError("NOT_FOUND", "Could not resolve to a node")
	}
	s.comments[id-1].Resolved = true
	return object{"data": object{"resolveReviewThread": object{"thread": object{"id": thread}}}}
}

func (s *Server) createCommit(request graphQLRequest) (object, error) {
	input := request.Variables.Input
	tip, ok := s.branches[input.Branch.BranchName]
	switch {
	case !ok || input.Branch.RepositoryNameWithOwner != Owner+"/"+Name:
		return graphQLError("NOT_FOUND", "Could not resolve to a branch"), nil
	case tip != input.ExpectedHeadOid:
		return graphQLError("STALE_DATA", "Expected branch to point to another commit"), nil
	}
	files := Files{}
	for _, addition := range input.FileChanges.Additions {
		files[addition.Path] = string(addition.Contents)
	}
	commit, err := s.push(input.Branch.BranchName, input.Message.Headline+"\n\n"+input.Message.Body, files)
	return object{"data": object{"createCommitOnBranch": object{"commit": object{"oid": commit}}}}, err
}
