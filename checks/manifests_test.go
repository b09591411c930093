package checks

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const karpenter = `
resource "helm_release" "karpenter" {
  name       = "karpenter"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = "1.1.0"
}
data "kubectl_path_documents" "pools" {
  pattern = "${path.module}/*.yaml"
  vars    = { region = var.region }
}
variable "region" {}
`

func nodePool(api, name, note string) string {
	return fmt.Sprintf("apiVersion: karpenter.sh/%s\nkind: NodePool\nmetadata:\n  name: %s\n  annotations:\n    note: %s\n", api, name, note)
}

func TestAnOldFaultOfAManifestOutlivesItsInstanceKey(t *testing.T) {
	for loop, body := range map[string]string{
		"for_each": "for_each = toset(data.kubectl_path_documents.pools.documents)\nyaml_body = each.value",
		"count":    "count = length(data.kubectl_path_documents.pools.documents)\nyaml_body = data.kubectl_path_documents.pools.documents[count.index]",
	} {
		code := karpenter + "resource \"kubectl_manifest\" \"pool\" {\n" + body + "\n}\n"
		old := nodePool("v1beta1", "main", "hunter2")
		for change, test := range map[string]struct {
			head    []string
			wantNew bool
		}{
			"another line is edited":        {[]string{"b.yaml", nodePool("v1beta1", "main", "hunter3")}, false},
			"a sound one is put before it":  {[]string{"a.yaml", nodePool("v1", "first", "hunter2"), "b.yaml", old}, false},
			"a line of it turns unknown":    {[]string{"b.yaml", nodePool("v1beta1", "main", "${region}")}, false},
			"a faulty one has an unknown":   {[]string{"b.yaml", old, "c.yaml", nodePool("v1beta1", "last", "${region}")}, true},
			"a faulty one is added":         {[]string{"b.yaml", old, "c.yaml", nodePool("v1beta1", "last", "hunter2")}, true},
			"it is edited and one is added": {[]string{"b.yaml", nodePool("v1beta1", "main", "hunter3"), "c.yaml", nodePool("v1beta1", "last", "hunter2")}, true},
		} {
			head := files(slices.Concat([]string{"main.tf", code}, test.head)...)
			report, err := Run(t.Context(), files("main.tf", code, "b.yaml", old), head, Options{Rules: []string{"controller-crd-mismatch"}})
			if err != nil {
				t.Fatal(err)
			}
			isNew := len(report.Findings) == 1 && strings.Contains(report.Findings[0].Message, `"last"`)
			if isNew != test.wantNew || len(report.Findings)+len(report.Existing) != 1 || !isNew && len(report.Findings) > 0 {
				t.Errorf("%s, %s: new %+v, existing %+v", loop, change, report.Findings, report.Existing)
			}
			whole, _ := Run(t.Context(), nil, head, Options{})
			if text, _ := json.Marshal(whole); strings.Contains(string(text), "hunter") {
				t.Errorf("%s, %s: the report repeats a manifest: %s", loop, change, text)
			}
		}
	}
}
