package emulators

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// The other rules judge only the calls that reach the emulator.
var endpointMissing = &analysis.Rule{ID: "emulator-endpoint-missing", Severity: analysis.Warning, Masks: []string{"emulator-*"}, Run: checkEndpointMissing}

func checkEndpointMissing(p *analysis.Pass) {
	for _, emulator := range p.EKS.Emulators() {
		missing := slices.DeleteFunc(servicesCalled(emulator), func(use model.ServiceUse) bool { return emulator.Omits(use.Service) != value.Yes })
		// Both of these send every service to the emulator.
		if len(missing) == 0 || p.EKS.ToolingMentions("AWS_ENDPOINT_URL", "tflocal") != value.No {
			continue
		}
		var services []string
		fix := analysis.Safe("Send the missing services to the emulator")
		for _, use := range missing {
			services, fix.Changes = append(services, use.Service), append(fix.Changes, emulator.AddEndpoint(use.Service))
		}
		for _, use := range missing {
			p.Report(analysis.Finding{
				Subject: emulator,
				Cause:   use.Service,
				At:      emulator.Endpoints,
				Message: fmt.Sprintf("this AWS provider points at an emulator but has no endpoint for %s, so those calls go to real AWS: they fail with test credentials, and act on a real account with real ones; add each to endpoints", strings.Join(services, ", ")),
				Symptom: "InvalidClientTokenId: The security token included in the request is invalid",
				Related: []analysis.Note{{At: use.By.Args, Text: fmt.Sprintf("%s calls %s", use.By.Name(), use.Service)}},
				Fix:     fix,
			})
		}
	}
}

// servicesCalled adds STS to what the resources call when the provider needs it to start.
func servicesCalled(e *model.Emulator) []model.ServiceUse {
	uses := e.ServiceUses()
	// Without STS the provider asks IAM for the account's id.
	needsSTS := e.ValidatesCredentials.Or(e.AssumesRole).Or(e.RequestsAccountID.And(e.Omits("iam")))
	if needsSTS == value.Yes && e.InUse() && !slices.ContainsFunc(uses, func(use model.ServiceUse) bool { return use.Service == "sts" }) {
		uses = append(uses, model.ServiceUse{Service: "sts", By: e.Object})
	}
	return uses
}
