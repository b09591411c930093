package identity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/value"
)

var helmAnnotationUnescaped = &analysis.Rule{
	ID: "irsa-helm-annotation-unescaped", Severity: analysis.Error, Run: checkHelmAnnotations,
	Masks: []string{"irsa-*", "controller-*"},
}

const eksDomain = "eks.amazonaws.com/"

// eksKey matches a key of that domain however it is quoted and escaped.
var eksKey = lazy.Regexp(`\\?["']?eks\\*\.amazonaws\\*\.com\\*/([\w-]*)\\?["']?`)

func checkHelmAnnotations(p *analysis.Pass) {
	for _, release := range p.EKS.Releases() {
		for _, set := range helm.ReadSets(release.Args) {
			name, known := set.Name.Text()
			if !known || !eksKey().MatchString(name) || keepsKeyWhole(set) {
				continue
			}
			written := eksKey().FindString(name)
			escaped := eksKey().ReplaceAllString(written, `eks\.amazonaws\.com/$1`)
			p.Report(analysis.Finding{
				Subject: release, Cause: name, At: set.Name,
				Message: fmt.Sprintf(`Helm splits the name %q of release %q at each bare dot and keeps quotes, so the key never arrives whole; write eks\\.amazonaws\\.com/ in the string, with no quotes`, set.Name, release.Name),
				Symptom: "cannot unmarshal object into Go struct field .metadata.annotations of type string",
				Fix:     analysis.Safe("Escape the dots", edit.First(edit.SetString(set.Name, strings.Replace(name, written, escaped, 1)), edit.ReplaceText(set.Name, written, escaped))),
			})
		}
	}
}

func keepsKeyWhole(set helm.Set) bool {
	return set.Literal != value.No || slices.ContainsFunc(set.Path, func(segment string) bool {
		return strings.Contains(segment, eksDomain) && !strings.ContainsAny(segment, `"'`)
	})
}
