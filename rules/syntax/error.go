package syntax

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

var syntaxError = &analysis.Rule{ID: "syntax-error", Severity: analysis.Error, Run: checkSyntaxErrors}

func checkSyntaxErrors(p *analysis.Pass) {
	for _, file := range unparsed(p) {
		finding := analysis.Finding{Address: file.Path, At: value.Place(file.Error.Range)}
		switch relics, fault := diagnose(file); {
		case terraformVersions(p).Below("0.12"):
			finding.Severity = analysis.Notice
			finding.Message = "this file is not checked: the root requires a Terraform older than 0.12, and the file is not valid in later ones"
		case isScaffold(p):
			finding.Severity = analysis.Notice
			finding.Message = "this file is not checked: it does not parse, and its folder's name says that it is a template"
		case len(relics) > 0:
			continue // legacy-syntax names the cause, and has the fix.
		default:
			finding.At = value.Place(fault.Range)
			finding.Message = fmt.Sprintf("this file does not parse, so every Terraform command will fail: %s", strings.TrimSuffix(fault.Message, "."))
		}
		p.Report(finding)
	}
}

var requiredVersion = lazy.Regexp(`(?m)^\s*(?:terraform\s*\{\s*)?required_version\s*=\s*"([^"]*)"`)

// terraformVersions returns the versions that the root admits, going by its files that do not parse too.
func terraformVersions(p *analysis.Pass) versions.Range {
	admitted := p.EKS.TerraformVersion().Allowed()
	for _, file := range unparsed(p) {
		if match := requiredVersion().FindSubmatch(file.Bytes); match != nil && terraform.IsConfig(file.Path) {
			if required, ok := versions.ParseModuleRange(string(match[1])); ok {
				admitted = admitted.Intersect(required)
			}
		}
	}
	return admitted
}
