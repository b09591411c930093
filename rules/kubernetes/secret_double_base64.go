package kubernetes

import (
	"fmt"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var secretDoubleBase64 = &analysis.Rule{ID: "k8s-secret-double-base64", Severity: analysis.Warning, Run: checkSecretDoubleBase64}

// Only these keys call for plain content: others, such as encryption keys, are often base64 by design.
var (
	plainKey   = lazy.Regexp(`(?i)password|user|token|url|dsn|host|\.(dockerconfigjson|crt|key|pem|json|jks|p12|pfx)$`)
	encodedKey = lazy.Regexp(`(?i)b64|base64|encoded|^1password-credentials\.json$|user.?data|(signing|encryption|hmac)[_-]?(key|secret)$|salt$`)
	// basicCredential is user:password, which HTTP sends as base64. A # stands for what is unknown.
	basicCredential = lazy.Regexp(`^[\w.@#-]+:[^\s/][^\s]*$`)
	credentialKey   = lazy.Regexp(`(?i)token|auth|credential`)
)

func checkSecretDoubleBase64(p *analysis.Pass) {
	for _, secret := range p.EKS.Stores() {
		if secret.Kind != "Secret" {
			continue
		}
		for _, entry := range secret.Entries() {
			if encoder := model.Base64Encoder(entry.Value); encoder != "" && wantsPlain(entry) {
				p.Report(encodedTwice(secret, entry, encoder))
			}
		}
	}
}

func wantsPlain(entry value.Entry) bool {
	key, _ := entry.Key.Text()
	return plainKey().MatchString(key) && !encodedKey().MatchString(key) && !isBasicCredential(key, entry.Value)
}

func isBasicCredential(key string, encoded value.Value) bool {
	return credentialKey().MatchString(key) && basicCredential().MatchString(decode.Base64(encoded).Outline("#"))
}

func encodedTwice(secret model.Store, entry value.Entry, encoder string) analysis.Finding {
	title, change := "Drop the extra encoding", secret.DropEncoding(entry.Value, wantsPlain)
	if encoder == model.FileEncoder {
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
