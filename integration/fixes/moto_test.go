//go:build integration

package fixes

import (
	_ "embed"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/ekscheck/ekscheck/integration/internal/programs"
	"github.com/ekscheck/ekscheck/internal/ruletest"
)

//go:embed testdata/moto.tf
var halfEmulated string

func TestEndpointFixKeepsEveryCallInMoto(t *testing.T) {
	t.Parallel()
	moto, elsewhere := programs.FreeAddress(t), &catcher{}
	host, port, _ := net.SplitHostPort(moto)
	programs.Start(t, nil, programs.Find(t, "moto_server"), "-H", host, "-p", port)
	programs.AwaitPort(t, moto)
	server := httptest.NewServer(elsewhere)
	defer server.Close()

	w := newWorkspace(t, installedProviders(t)["aws"][0])
	w.env = append(w.env, "AWS_ENDPOINT_URL="+server.URL) // It stands for AWS: a service with no entry in endpoints goes there.
	files := ruletest.Files{"main.tf": strings.ReplaceAll(halfEmulated, "MOTO", moto)}
	w.write(files)
	output := w.expect(1, "apply", "-auto-approve")
	strays := elsewhere.take()
	if len(strays) == 0 {
		t.Fatalf("no call missed moto before the fix:\n%s", output)
	}
	t.Logf("before the fix, calls to %v missed moto", strays)

	w.write(fix(t, "emulator-endpoint-missing", files))
	w.apply()
	if strays := elsewhere.take(); len(strays) > 0 {
		t.Errorf("after the fix, calls to %v missed moto", strays)
	}
	if status := clusterStatus(t, moto, "shop"); status != "ACTIVE" {
		t.Errorf("moto has the cluster as %q, want ACTIVE", status)
	}
}

// catcher refuses each request and notes the service that it was signed for.
type catcher struct {
	mu       sync.Mutex
	services []string
}

func (c *catcher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	scope, _, _ := strings.Cut(r.Header.Get("Authorization"), "/aws4_request")
	c.mu.Lock()
	defer c.mu.Unlock()
	c.services = append(c.services, scope[strings.LastIndex(scope, "/")+1:])
	w.WriteHeader(http.StatusForbidden)
}

func (c *catcher) take() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	services := c.services
	c.services = nil
	return services
}

func clusterStatus(t *testing.T, moto, name string) string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+moto+"/clusters/"+name, nil)
	must(t, err)
	// moto picks the service and region from the signature's scope, and checks nothing else of it.
	req.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/eks/aws4_request, SignedHeaders=host, Signature=0")
	resp, err := http.DefaultClient.Do(req)
	must(t, err)
	defer resp.Body.Close()
	var answer struct{ Cluster struct{ Status string } }
	must(t, json.NewDecoder(resp.Body).Decode(&answer))
	return answer.Cluster.Status
}
