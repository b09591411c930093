package githubtest

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

// Fault is an answer given in place of the true one. The zero Fault is none.
type Fault struct {
	Status int
	Header map[string]string
	Body   string
	// Lands has the request take effect all the same.
	Lands bool
}

// The faults that need no argument.
var (
	Outage = Fault{Status: http.StatusServiceUnavailable, Body: `{"message": "Service Unavailable"}`}
	// LostAnswer is a request that takes effect and is answered with an error page.
	LostAnswer = Fault{Status: http.StatusBadGateway, Body: "<html>Bad Gateway</html>", Lands: true}
	// Invalid is how GitHub refuses a review with a bad anchor.
	Invalid = Fault{Status: http.StatusUnprocessableEntity, Body: `{"message": "Unprocessable Entity", "errors": ["Line could not be resolved"]}`}
)

// RateLimit is the hourly limit, used up until reset.
func RateLimit(reset time.Time) Fault {
	header := map[string]string{"X-Ratelimit-Limit": "5000", "X-Ratelimit-Remaining": "0", "X-Ratelimit-Reset": fmt.Sprint(reset.Unix())}
	return Fault{Status: http.StatusForbidden, Header: header, Body: `{"message": "API rate limit exceeded"}`}
}

// GraphQLRateLimit is GraphQL's hourly limit, which comes with status 200.
func GraphQLRateLimit(reset time.Time) Fault {
	return Fault{Status: http.StatusOK, Header: RateLimit(reset).Header, Body: `{"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}`}
}

// SecondaryRateLimit is the limit on bursts. GitHub sends it as 403 or as 429.
func SecondaryRateLimit(status, seconds int) Fault {
	return Fault{
		Status: status,
		Header: map[string]string{"Retry-After": fmt.Sprint(seconds)},
		Body:   `{"message": "You have exceeded a secondary rate limit", "documentation_url": "https://docs.github.com/rest#about-secondary-rate-limits"}`,
	}
}

// SetFaults has choose asked about each request from now on. It is called concurrently, and may use the Server.
func (s *Server) SetFaults(choose func(Request) Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = choose
}

// RevokeTokens makes every installation token issued so far invalid.
func (s *Server) RevokeTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens = nil
}

func (f Fault) write(w http.ResponseWriter) {
	for name, value := range f.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(f.Status)
	_, _ = io.WriteString(w, f.Body)
}
