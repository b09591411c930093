//go:build integration

package fixes

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/integration/internal/programs"
	"github.com/ekscheck/ekscheck/internal/ruletest"
)

// The exit codes of terraform plan -detailed-exitcode.
const (
	emptyPlan   = 0
	someChanges = 2
)

const drifting = `terraform {
  required_version = %q

  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> %s" }
  }
}

resource %q "app" {
  metadata {
    name        = %q
    namespace   = "default"
    annotations = { "vault.security.banzaicloud.io/vault-role" = "orders" }
  }

  data = {
    TOKEN = "vault:kv/data/first#token"
    LEVEL = "info"
  }
}
`

func TestWebhookDriftFixEndsThePerpetualDiff(t *testing.T) {
	t.Parallel()
	c := startCluster(t, resolveReferences)
	programs.Eventually(t, "the webhook to be called", func() bool {
		answer, err := c.request(http.MethodPost, "/api/v1/namespaces/default/configmaps?dryRun=All", `{"metadata": {"name": "probe"}, "data": {"A": "vault:a"}}`)
		return err == nil && strings.Contains(string(answer), resolved("vault:a"))
	})
	for _, form := range []struct {
		name, terraform, resource, collection string
		// mark shows which fix the product chose.
		mark     string
		replaces bool
	}{
		{"write-only-secret", ">= 1.11", "kubernetes_secret_v1", "secrets", "data_wo_revision", false},
		{"replaced-secret", ">= 1.5", "kubernetes_secret_v1", "secrets", "replace_triggered_by", true},
		{"replaced-config-map", ">= 1.11", "kubernetes_config_map_v1", "configmaps", "replace_triggered_by", true},
	} {
		for _, kubernetes := range installedProviders(t)["kubernetes"][:2] { // Version 1 has no _v1 types.
			name := fmt.Sprintf("%s-%s", form.name, kubernetes.version)
			t.Run(name, func(t *testing.T) {
				w := newWorkspace(t, kubernetes)
				files := ruletest.Files{"provider.tf": c.provider(), "main.tf": fmt.Sprintf(drifting, form.terraform, kubernetes.version, form.resource, name)}
				// step applies main.tf, and checks the object and the plan that follows.
				step := func(code, reference, level string, plan int) (uid string) {
					t.Helper()
					w.write(files.With(ruletest.Files{"main.tf": code}))
					w.apply()
					w.expect(plan, "plan", "-detailed-exitcode")
					answer, err := c.request(http.MethodGet, "/api/v1/namespaces/default/"+form.collection+"/"+name, "")
					must(t, err)
					var stored object
					must(t, json.Unmarshal(answer, &stored))
					if want := map[string]string{"TOKEN": resolved("vault:kv/data/" + reference + "#token"), "LEVEL": level}; !maps.Equal(stored.plain(), want) {
						t.Fatalf("the cluster holds %v, want %v, after applying\n%s", stored.plain(), want, code)
					}
					return stored.Metadata.UID
				}

				created := step(files["main.tf"], "first", "info", someChanges)
				step(files["main.tf"], "first", "info", someChanges)

				code := fix(t, "k8s-webhook-drift", files)["main.tf"]
				if !strings.Contains(code, form.mark) {
					t.Fatalf("the fix has no %s:\n%s", form.mark, code)
				}
				if step(code, "first", "info", emptyPlan) != created {
					t.Error("adopting the fix replaced the object")
				}
				code = strings.Replace(code, `"info"`, `"debug"`, 1)
				if step(code, "first", "debug", emptyPlan) != created {
					t.Error("changing a plain value replaced the object")
				}
				code = strings.ReplaceAll(code, "/first#", "/second#")
				if replaced := step(code, "second", "debug", emptyPlan) != created; replaced != form.replaces {
					t.Errorf("changing the reference: replaced is %t, want %t", replaced, form.replaces)
				}
			})
		}
	}
}

// object is a Secret or a ConfigMap.
type object struct {
	Kind     string
	Metadata struct{ UID string }
	Data     map[string]string
}

func (o object) plain() map[string]string {
	data := maps.Clone(o.Data)
	if o.Kind == "Secret" {
		for key, value := range data {
			decoded, _ := base64.StdEncoding.DecodeString(value)
			data[key] = string(decoded)
		}
	}
	return data
}

func resolved(reference string) string { return "resolved(" + reference + ")" }

// resolveReferences plays Vault's webhook: it replaces each value that is a reference.
func resolveReferences(w http.ResponseWriter, r *http.Request) {
	var review struct {
		Request struct {
			UID    string
			Object object
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var operations []string
	for key, value := range review.Request.Object.plain() {
		if !strings.HasPrefix(value, "vault:") {
			continue
		}
		value = resolved(value)
		if review.Request.Object.Kind == "Secret" {
			value = base64.StdEncoding.EncodeToString([]byte(value))
		}
		operations = append(operations, fmt.Sprintf(`{"op": "replace", "path": "/data/%s", "value": %q}`, key, value))
	}
	patch := base64.StdEncoding.EncodeToString([]byte("[" + strings.Join(operations, ",") + "]"))
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
		"response": {"uid": %q, "allowed": true, "patchType": "JSONPatch", "patch": %q}}`, review.Request.UID, patch)
}
