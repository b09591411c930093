package kubernetes

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var secretDoubleBase64 = &analysis.Rule{ID: "k8s-secret-double-base64", Severity: analysis.Warning, Run: checkSecretDoubleBase64}

// Only these keys call for plain content: others, such as encryption keys, are often base64 by design.
var (
	plainKey   = regexp.MustCompile(`(?i)password|user|token|url|dsn|host|\.(dockerconfigjson|crt|key|pem|json|jks|p12|pfx)$`)
	encodedKey = regexp.MustCompile(`(?i)b64|base64|encoded|^1password-credentials\.json$`)
)

func checkSecretDoubleBase64(p *analysis.Pass) {
	for _, secret := range p.EKS.Stores() {
		if secret.Kind != "Secret" {
			continue
		}
		for _, entry := range secret.Data().Or(secret.WriteOnly()).Entries() {
			encoder := entry.Value.Origin().Function()
			if (encoder == "base64encode" || encoder == "filebase64") && wantsPlain(entry) {
				p.Report(encodedTwice(secret, entry, encoder))
			}
		}
	}
}

func wantsPlain(entry value.Entry) bool {
	key, _ := entry.Key.Text()
	return plainKey.MatchString(key) && !encodedKey.MatchString(key)
}

// dropEncoding leaves the encoded value to whatever else reads it, and a loop alone if it makes keys that may want it.
func dropEncoding(secret model.Store, encoded value.Value) edit.Change {
	site, call := encoded.Site(), encoded.Origin()
	switch {
	case slices.ContainsFunc(secret.Data().Or(secret.WriteOnly()).Entries(), func(e value.Entry) bool {
		return !wantsPlain(e) && e.Value.Site() != nil && e.Value.Site().Range == site.Range
	}):
		return edit.Change{}
	case site.Range.Overlaps(call.Range):
		return edit.Unwrap(call)
	}
	return edit.Wrap(site, "base64decode(", ")")
}

func encodedTwice(secret model.Store, entry value.Entry, encoder string) analysis.Finding {
	title, change := "Drop the extra encoding", dropEncoding(secret, entry.Value)
	if encoder == "filebase64" {
		title, change = "Move the value to binary_data", secret.MoveToBinary(entry)
	}
	outcome := "its readers will get base64 text in place of the value"
	f := analysis.Finding{Subject: secret, Cause: entry.Key.String(), At: entry.Value, Fix: analysis.Unsafe(title, "the stored value changes", change)}
	if entry.Key.HasSuffix(".dockerconfigjson") == value.Yes {
		outcome = "the API server will refuse it"
		f.Severity, f.Symptom, f.Fix = analysis.Error, "invalid character 'e' looking for beginning of value", analysis.Safe(title, change)
	}
	f.Message = fmt.Sprintf("key %q of Secret %q goes through %s and the provider encodes it again, so %s; pass the plain value", entry.Key, secret.Name, encoder, outcome)
	return f
}
