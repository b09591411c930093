package bot_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestSecretsNearAFaultAreInNoMessageOrLog(t *testing.T) {
	for name, c := range map[string]struct {
		change files
		says   string
	}{
		"in a Secret": {files{"main.tf": `resource "kubernetes_secret_v1" "db" {
  metadata {
    name = "db"
  }
  data {
    password = "hunter2"
  }
}
`}, "legacy-syntax"},
		"on the next line of a var file": {files{"terraform.tfvars": `password = "hunter2"
desired  = 2
`, "main.tf": `variable "password" {
  sensitive = true
}

variable "desired" {}

resource "aws_eks_node_group" "web" {
  cluster_name = "main"
  scaling_config {
    min_size     = 3
    max_size     = 5
    desired_size = var.desired
  }
}
`}, "+desired  = 3"},
	} {
		t.Run(name, func(t *testing.T) {
			// A suggestion has to repeat the lines that it replaces.
			r := realRig(t, files{".github/ekscheck.yml": "suggestions: false\n"})
			pull := r.Propose("topic", c.change)
			shown := fmt.Sprint(*r.Expect(pull, "failure").Output, r.ExpectComments(pull, 1), r.Log)
			r.Contains(shown, c.says)
			if strings.Contains(shown, "hunter2") {
				t.Error(shown)
			}
		})
	}
}
