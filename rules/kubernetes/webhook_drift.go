package kubernetes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var webhookDrift = &analysis.Rule{ID: "k8s-webhook-drift", Severity: analysis.Warning, Run: checkWebhookDrift}

const vaultAnnotations = "vault.security.banzaicloud.io/"

func checkWebhookDrift(p *analysis.Pass) {
	for _, store := range p.EKS.Stores() {
		if !rewrittenByVault(p.EKS, store) {
			continue
		}
		drifting := slices.DeleteFunc(store.Data().Entries(), func(e value.Entry) bool { return !refersToVault(e.Value) || store.Ignores(e.Key) })
		if len(drifting) == 0 {
			continue
		}
		keys := make([]string, len(drifting))
		for i, entry := range drifting {
			keys[i] = fmt.Sprintf("%q", entry.Key)
		}
		p.Report(analysis.Finding{
			Subject: store,
			At:      store.Data(),
			Message: fmt.Sprintf("the Vault webhook replaces the reference in %s of %s %q with the secret itself, so every plan will try to put the reference back; "+
				"have Terraform write it only when the code changes. Terraform cannot see a rotation inside Vault, which until now every apply picked up by accident, "+
				"and the secret that is already in the state stays there", strings.Join(keys, ", "), store.Kind, store.Name),
			Symptom: "will be updated in-place ... ~ data = (sensitive value)",
			Fix:     stopComparing(store, drifting),
		})
	}
}

func refersToVault(v value.Value) bool {
	return v.HasPrefix("vault:").Or(v.HasPrefix(">>vault:")).Or(v.Contains("${vault:")) == value.Yes
}

// rewrittenByVault looks for a sign of the webhook, since pods can resolve the same references themselves.
func rewrittenByVault(eks *model.Model, store model.Store) bool {
	exempt := store.Annotations.Get(vaultAnnotations + "mutate").Is("skip").
		Or(store.Labels.Get("security.banzaicloud.io/mutate").Is("skip")).Or(store.Namespace.Is("kube-system"))
	signed := slices.ContainsFunc(store.Annotations.Entries(), func(e value.Entry) bool { return e.Key.HasPrefix(vaultAnnotations) == value.Yes })
	for _, release := range eks.Releases() {
		if release.Chart != "vault-secrets-webhook" || release.Target != store.Target {
			continue
		}
		mutates := release.Values().Get("configMapMutation").Truth()
		if store.Kind == "Secret" {
			mutates = release.Values().Get("secretsMutation").Or(value.NewBool(true)).Truth()
		}
		exempt = exempt.Or(value.Equal(store.Namespace, release.Namespace))
		signed = signed || mutates.And(release.Exists) == value.Yes
	}
	return signed && exempt == value.No
}

// stopComparing never just ignores the data: a changed reference would then be dropped.
func stopComparing(store model.Store, drifting []value.Entry) *analysis.Fix {
	if change := store.MakeWriteOnly(); change.Possible() {
		return analysis.Unsafe("Make the data write-only", `a rotation in Vault is no longer picked up until you raise the "+ 1" of the revision`, change)
	}
	return analysis.Unsafe("Ignore the rewritten keys, and recreate the object when a reference changes",
		"a changed reference deletes and recreates the object, and a rotation in Vault is no longer picked up until you change the input", store.ReplaceOnChange(drifting))
}
