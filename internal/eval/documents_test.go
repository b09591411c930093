package eval_test

import (
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
)

func TestKubectlDocuments(t *testing.T) {
	config := evaltest.Load(t, `
data "kubectl_path_documents" "read" {
  pattern = "${path.module}/k/*.yaml"
  vars    = { name = "web" }
}
data "kubectl_path_documents" "none" { pattern = "generated/*.yaml" }
-- k/a.yaml --
---
# Only a comment.
--- # The class.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
---
apiVersion: v1
kind: Pod
metadata:
  name: ${name}
  namespace: app
`)
	for _, o := range config.Objects("data.kubectl_path_documents") {
		manifests := o.Attr("manifests")
		if o.Label() == "none" {
			if !manifests.Opaque() {
				t.Errorf("files that may be generated give %s, want an unknown", manifests)
			}
			continue
		}
		var keys []string
		for _, key := range manifests.Keys() {
			keys = append(keys, key.String())
		}
		if want := []string{"/api/v1/namespaces/app/pods/web", "/apis/storage.k8s.io/v1/storageclasses/gp3"}; !slices.Equal(keys, want) {
			t.Errorf("got keys %q, want %q", keys, want)
		}
		if at := decode.YAML(o.Attr("documents").Elements()[1]).Get("kind").Origin().Range; at.Filename != "k/a.yaml" || at.Start.Line != 9 {
			t.Errorf("the second kind is placed at %s, want k/a.yaml:9", at)
		}
	}
}
