//go:build integration

package fixes

import (
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/ekscheck/ekscheck/integration/internal/programs"
	"github.com/ekscheck/ekscheck/internal/githubtest"
	"github.com/ekscheck/ekscheck/internal/ruletest"
)

const token = "test-token"

// cluster is a Kubernetes API server with no nodes or controllers.
type cluster struct {
	t      *testing.T
	url    string
	ca     string
	client *http.Client
}

// startCluster starts one that sends Secrets and ConfigMaps to a mutating webhook. The two share a certificate.
func startCluster(t *testing.T, mutate http.HandlerFunc) *cluster {
	t.Helper()
	webhook := httptest.NewTLSServer(mutate)
	t.Cleanup(webhook.Close)
	key, err := x509.MarshalPKCS8PrivateKey(webhook.TLS.Certificates[0].PrivateKey)
	must(t, err)
	address, dir := programs.FreeAddress(t), t.TempDir()
	c := &cluster{t, "https://" + address, pemOf("CERTIFICATE", webhook.Certificate().Raw), webhook.Client()}
	write(t, dir, ruletest.Files{
		"tls.crt": c.ca, "tls.key": pemOf("PRIVATE KEY", key), "accounts.key": string(githubtest.PrivateKey()),
		"tokens.csv": token + ",admin,1,system:masters\n",
	})

	etcd := "http://" + programs.FreeAddress(t)
	programs.Start(t, nil, programs.Find(t, "etcd"), "--data-dir", filepath.Join(dir, "etcd"),
		"--listen-client-urls", etcd, "--advertise-client-urls", etcd, "--listen-peer-urls", "http://"+programs.FreeAddress(t))
	host, port, _ := net.SplitHostPort(address)
	programs.Start(t, nil, programs.Find(t, "kube-apiserver"), "--etcd-servers", etcd,
		"--bind-address", host, "--advertise-address", host, "--secure-port", port, "--endpoint-reconciler-type", "none",
		"--tls-cert-file", filepath.Join(dir, "tls.crt"), "--tls-private-key-file", filepath.Join(dir, "tls.key"),
		"--token-auth-file", filepath.Join(dir, "tokens.csv"), "--authorization-mode", "RBAC",
		"--service-account-issuer", c.url, "--service-account-key-file", filepath.Join(dir, "accounts.key"),
		"--service-account-signing-key-file", filepath.Join(dir, "accounts.key"), "--service-cluster-ip-range", "10.96.0.0/24")
	programs.Eventually(t, "the API server", func() bool {
		_, notReady := c.request(http.MethodGet, "/readyz", "")
		_, noNamespace := c.request(http.MethodGet, "/api/v1/namespaces/default", "")
		return notReady == nil && noNamespace == nil
	})

	caBundle, _ := json.Marshal([]byte(c.ca))
	_, err = c.request(http.MethodPost, "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations", fmt.Sprintf(`{
		"metadata": {"name": "vault"},
		"webhooks": [{
			"name": "vault.example.com", "admissionReviewVersions": ["v1"], "sideEffects": "None",
			"clientConfig": {"url": %q, "caBundle": %s},
			"rules": [{"operations": ["CREATE", "UPDATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets", "configmaps"]}]
		}]}`, webhook.URL, caBundle))
	must(t, err)
	return c
}

// provider is the block that points Terraform at the cluster.
func (c *cluster) provider() string {
	return fmt.Sprintf("provider \"kubernetes\" {\n  host = %q\n  token = %q\n  cluster_ca_certificate = %q\n}\n", c.url, token, c.ca)
}

func (c *cluster) request(method, path, body string) ([]byte, error) {
	req, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, bytes.NewBufferString(body))
	must(c.t, err)
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if resp.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, resp.Status, answer)
	}
	return answer, err
}

func pemOf(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}
