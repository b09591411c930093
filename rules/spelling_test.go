package rules_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// spellings are the signs that a rule reads Terraform code itself, where it must ask the model.
var spellings = map[string]*regexp.Regexp{
	"imports HCL":            regexp.MustCompile(`"github\.com/(hashicorp/hcl|zclconf/go-cty)/[^"]*"`),
	"reads a block's syntax": regexp.MustCompile(`\.Block\.(Body|Labels|Type)\b`),
	"reads an argument":      regexp.MustCompile(`\.Args\.(Get|Given|Block|Blocks|Keys)\(`),
	"asks who makes a thing": regexp.MustCompile(`\.InModule\(`),
	"names a resource type":  regexp.MustCompile(`\.Objects\(|"(data\.)?(aws|kubernetes|kubectl|helm)_\w+"`),
}

func TestOnlySyntaxRulesKnowSpellings(t *testing.T) {
	paths, _ := filepath.Glob("*/*.go")
	if len(paths) == 0 {
		t.Fatal("found no rule to read")
	}
	for _, path := range paths {
		if filepath.Dir(path) == "syntax" || strings.HasSuffix(path, "_test.go") {
			continue
		}
		code, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for sign, pattern := range spellings {
			if found := pattern.Find(code); found != nil {
				t.Errorf("%s %s (%s); move that into internal/model", path, sign, found)
			}
		}
	}
}
