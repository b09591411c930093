package terraform

import "testing"

func TestEncrypted(t *testing.T) {
	for content, want := range map[string]bool{
		"\x00GITCRYPT\x00\x01": true,
		`{"data": "ENC[AES256_GCM,data:x]", "sops": {"mac": "ENC[AES256_GCM,data:y]"}}`: true,
		`a = 1 # as in {"mac": "ENC[AES256_GCM,data:y]"}`:                               false,
		`{"a": 1}`: false,
	} {
		if got := encrypted([]byte(content)); got != want {
			t.Errorf("encrypted(%q) = %v", content, got)
		}
	}
}
