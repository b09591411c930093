package kubernetes

import (
	"fmt"
	"regexp"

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
			key, _ := entry.Key.Text()
			encoder := entry.Value.Origin().Function()
			if (encoder == "base64encode" || encoder == "filebase64") && plainKey.MatchString(key) && !encodedKey.MatchString(key) {
				p.Report(encodedTwice(secret, entry, encoder))
			}
		}
	}
}

func encodedTwice(secret model.Store, entry value.Entry, encoder string) analysis.Finding {
	title, change := "Drop the extra encoding", edit.Unwrap(entry.Value.Site())
	if encoder == "filebase64" {
		title, change = "Move the value to binary_data", secret.MoveToBinary(entry)
	} else if entry.Value.Site() != entry.Value.Origin() {
		// Whatever else reads the encoded value keeps it.
		change = edit.Wrap(entry.Value.Site(), "base64decode(", ")")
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
