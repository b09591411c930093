package terraform

import "github.com/hashicorp/hcl/v2/hclsyntax"

func parseJSON(string, []byte) (*hclsyntax.Body, error) {
	return nil, limitError("JSON configuration is not read")
}
