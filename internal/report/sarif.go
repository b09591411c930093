package report

import (
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/catalog"
)

var sarifLevels = map[checks.Severity]string{checks.Error: "error", checks.Warning: "warning", checks.Notice: "note"}

// SARIF writes the new findings as a SARIF 2.1.0 log.
func SARIF(w io.Writer, run Run) error {
	driver := sarif.NewToolComponent().WithName("ekscheck").WithVersion(run.Version)
	out := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints")
	var ids []string
	for _, f := range run.Findings {
		if !slices.Contains(ids, f.Rule) {
			ids = append(ids, f.Rule)
			driver.AddRule(sarifRule(f.Rule))
		}
		out.AddResult(sarifResult(f).WithRuleIndex(slices.Index(ids, f.Rule)))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(true)
	for _, n := range run.NotChecked {
		invocation.AddToolExecutionNotification(sarif.NewNotification().
			WithMessage(sarifMessage("not checked: " + n.Reason)).AddLocation(sarifLocation(n.Path, nil)))
	}
	if err := sarif.NewReport().AddRun(out.AddInvocation(invocation)).PrettyWrite(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func sarifRule(id string) *sarif.ReportingDescriptor {
	descriptor := sarif.NewReportingDescriptor().WithID(id)
	if found, err := catalog.Find(id); err == nil {
		summary := found[0].Summary()
		descriptor.WithShortDescription(sarif.NewMultiformatMessageString().WithText(summary)).
			WithHelp(sarif.NewMultiformatMessageString().WithText(summary).WithMarkdown(found[0].Page()))
	}
	return descriptor
}

func sarifResult(f checks.Finding) *sarif.Result {
	region := sarif.NewRegion().WithStartLine(f.StartLine).WithEndLine(f.EndLine).WithStartColumn(max(f.StartColumn, 1))
	result := sarif.NewResult().WithRuleID(f.Rule).WithLevel(sarifLevels[f.Severity]).
		WithMessage(sarifMessage(append([]string{f.Message}, details(f)...)...)).
		AddLocation(sarifLocation(f.Path, region)).
		WithPartialFingerprints(map[string]string{"ekscheck/v1": f.Fingerprint})
	for i, n := range f.Related {
		region := sarif.NewRegion().WithStartLine(n.StartLine).WithEndLine(n.EndLine)
		result.AddRelatedLocation(sarifLocation(n.Path, region).WithID(i + 1).WithMessage(sarifMessage(n.Message)))
	}
	if f.Fix != nil {
		result.Fixes = append(result.Fixes, sarifFix(f.Fix))
	}
	return result
}

func sarifFix(fix *checks.Fix) *sarif.Fix {
	out := sarif.NewFix().WithDescription(sarifMessage(fixLines(fix)...))
	var change *sarif.ArtifactChange
	for i, e := range fix.Edits {
		if i == 0 || e.Path != fix.Edits[i-1].Path {
			change = sarif.NewArtifactChange().WithArtifactLocation(sarifFile(e.Path))
			out.AddArtifactChange(change)
		}
		change.AddReplacement(sarif.NewReplacement().
			WithDeletedRegion(sarif.NewRegion().WithByteOffset(e.StartByte).WithByteLength(e.EndByte - e.StartByte)).
			WithInsertedContent(sarif.NewArtifactContent().WithText(e.Text)))
	}
	return out
}

func sarifLocation(path string, region *sarif.Region) *sarif.Location {
	return sarif.NewLocation().WithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(sarifFile(path)).WithRegion(region))
}

func sarifFile(path string) *sarif.ArtifactLocation {
	return sarif.NewArtifactLocation().WithURI((&url.URL{Path: path}).String()).WithURIBaseID("%SRCROOT%")
}

// sarifMessage joins lines of plain text, in which SARIF would read "[a](b)" as a link.
func sarifMessage(lines ...string) *sarif.Message {
	return sarif.NewMessage().WithText(strings.ReplaceAll(strings.Join(lines, "\n"), "](", `\](`))
}
