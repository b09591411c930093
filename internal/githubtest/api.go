package githubtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

// object is a JSON object of an answer or a webhook.
type object map[string]any

// refusal is an error with a status.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

var errNotFound = refusal{http.StatusNotFound, "Not Found"}

func invalid(message string) error { return refusal{http.StatusUnprocessableEntity, message} }

// endpoint answers a request, with the Server locked.
type endpoint func(http.ResponseWriter, *http.Request) error

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, e := range map[string]endpoint{
		"GET /app": s.getApp,
		fmt.Sprintf("POST /app/installations/%d/access_tokens", Installation): s.createToken,
		"GET /app/hook/deliveries":                s.listAttempts,
		"POST /app/hook/deliveries/{id}/attempts": s.redeliver,
	} {
		mux.Handle(pattern, s.serve(signedByApp, e))
	}
	for pattern, e := range map[string]endpoint{
		"GET git/ref/heads/{branch...}":       s.getRef,
		"GET git/trees/{id}":                  s.getTree,
		"GET git/blobs/{id}":                  s.getBlob,
		"GET contents/{path...}":              s.getContents,
		"GET compare/{range}":                 s.compare,
		"GET collaborators/{user}/permission": s.getPermission,
		"GET pulls":                           s.listPulls,
		"GET pulls/{number}":                  s.getPull,
		"GET pulls/{number}/files":            s.listFiles,
		"GET pulls/{number}/comments":         s.listComments,
		"POST pulls/{number}/comments":        s.createComment,
		"POST pulls/{number}/reviews":         s.createReview,
		"PATCH pulls/comments/{id}":           s.editComment,
		"GET commits/{id}/check-runs":         s.listRuns,
		"POST check-runs":                     s.createRun,
		"GET check-runs/{id}":                 s.getRun,
		"PATCH check-runs/{id}":               s.updateRun,
	} {
		method, path, _ := strings.Cut(pattern, " ")
		mux.Handle(fmt.Sprintf("%s /repos/%s/%s/%s", method, Owner, Name, path), s.asInstallation(e))
	}
	mux.Handle("GET /repos/"+Owner+"/.github/contents/{path...}", s.asInstallation(s.getOrganizationFile))
	mux.Handle("POST /app-manifests/{code}/conversions", s.serve(func(string) bool { return true }, s.convertManifest))
	return mux
}

func (s *Server) asInstallation(e endpoint) http.Handler {
	return s.serve(func(token string) bool { return slices.Contains(s.tokens, token) }, e)
}

func (s *Server) serve(valid func(token string) bool, e endpoint) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		var err error = refusal{http.StatusUnauthorized, "Bad credentials"}
		if _, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); valid(token) {
			err = e(w, r)
		}
		if err != nil {
			refused, _ := errors.AsType[refusal](err)
			_ = reply(w, cmp.Or(refused.status, http.StatusInternalServerError), object{"message": err.Error()})
		}
	})
}

func reply[T any](w http.ResponseWriter, status int, body T) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(body)
}

func decode[T any](r *http.Request) (T, error) {
	var body T
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return body, refusal{http.StatusBadRequest, "Problems parsing JSON"}
	}
	return body, nil
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// page returns the page of items that the request asks for, and links to the next.
func page[T any](w http.ResponseWriter, r *http.Request, items []T) []T {
	query := r.URL.Query()
	size, index := min(cmp.Or(number(query.Get("per_page")), 30), 100), max(number(query.Get("page")), 1)
	if index*size < len(items) {
		query.Set("page", fmt.Sprint(index+1))
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	return append([]T{}, items[min((index-1)*size, len(items)):min(index*size, len(items))]...)
}

func signedByApp(token string) bool {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil })
	return err == nil && claims.Issuer == fmt.Sprint(AppID)
}

func (s *Server) getApp(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, http.StatusOK, object{"id": AppID, "slug": slug})
}

func (s *Server) createToken(w http.ResponseWriter, _ *http.Request) error {
	token := fmt.Sprint("ghs_stand_in_", s.nextID())
	s.tokens = append(s.tokens, token)
	permissions := object{"checks": "write", "pull_requests": "write", "metadata": "read", "contents": "read"}
	if s.options.AllowCommits {
		permissions["contents"] = "write"
	}
	return reply(w, http.StatusCreated, object{"token": token, "expires_at": time.Now().Add(time.Hour), "permissions": permissions})
}

// ManifestCode is the one code that the stand-in trades for the App's credentials.
const ManifestCode = "stand-in-code"

func (s *Server) convertManifest(w http.ResponseWriter, r *http.Request) error {
	if r.PathValue("code") != ManifestCode {
		return errNotFound
	}
	return reply(w, http.StatusCreated, object{
		"id": AppID, "slug": slug, "pem": string(PrivateKey()), "webhook_secret": WebhookSecret, "html_url": s.http.URL + "/apps/" + slug,
	})
}
