package rules_test

import (
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/ruletest"
	"github.com/ekscheck/ekscheck/internal/ruletest/rewrite"
)

// notInferred lists the cases that are sound only through a value which, once unknown, gives no hint of what it was.
// To assume it of every unknown would silence the rule in most roots.
var notInferred = map[string]string{
	"addon-missing-iam--keys-in-secret":              "a Secret of unknown name is not taken for the driver's",
	"controller-role-not-bound--other-links":         "with its flag unknown the role is not seen as the controller's, which has none either way",
	"irsa-subject-mismatch--helm-and-leftovers":      "an unknown account does not make another a leftover",
	"irsa-subject-mismatch--subcharts":               "a subchart that may be on is judged",
	"irsa-subject-mismatch--templates-and-instances": "an unknown operator does not join two conditions",
	"module-key-ignored--keys":                       "a key that is never read is a fault even if its value may be null",
	"network-webhook-port-blocked--other-nodes":      "no nodes are assumed for an unknown tag, or for an unknown manifest without Karpenter",
	"node-role-missing-policy--spellings":            "a role with neither the CNI's account nor its policy is not the CNI's",
	"storage-claim-wait-deadlock--made-ahead":        "an unknown name is not taken for that of a stateful set's claim",
	"storage-claim-wait-deadlock--other-users":       "a module's input is taken for a claim only by its value or its name",
}

// What is unknown may be the value that was hidden, so a rule that was content with that value must stay so.
func TestHidingAValueBringsNoFinding(t *testing.T) {
	eachVariant(t, func(t *testing.T, v *ruletest.Variant) {
		if readsText(v.Case) || notInferred[v.Case.Name] != "" {
			return
		}
		// With no base, since a value that turns unknown in a change is taken to stay as it was.
		alone := *v.Case
		alone.Base = nil
		before := alarms(t, &alone, v.Files)
		for hidden := range someOf(rewrite.Hide(v.Files), v) {
			for _, f := range alarms(t, &alone, hidden.Files()) {
				if !slices.ContainsFunc(before, func(old checks.Finding) bool { return old.Rule == f.Rule }) {
					t.Errorf("%s, hiding %s: %s [%s]", v.Name, hidden.Code, f.Message, f.Rule)
				}
			}
		}
	})
}

func alarms(t *testing.T, c *ruletest.Case, files ruletest.Files) []checks.Finding {
	report, err := c.Check(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(report.Findings, func(f checks.Finding) bool { return f.Severity == checks.Notice })
}
