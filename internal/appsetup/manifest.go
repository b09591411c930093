package appsetup

import (
	_ "embed"
	"encoding/json"
	"fmt"
)

// baseManifest lacks the addresses, which are known only at set-up. It is make generate's copy of deploy/manifest.json:
// a package in deploy/ would be public API.
//
//go:embed manifest.json
var baseManifest []byte

type manifest struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	URL         string            `json:"url"`
	Public      bool              `json:"public"`
	Permissions map[string]string `json:"default_permissions"`
	Events      []string          `json:"default_events"`
	Hook        map[string]string `json:"hook_attributes"`
	RedirectURL string            `json:"redirect_url"`
}

func (f Flow) manifest(redirectURL string) (string, error) {
	var m manifest
	if err := json.Unmarshal(baseManifest, &m); err != nil {
		return "", err
	}
	if f.Org != "" {
		// A name is unique across GitHub, and has at most 34 characters.
		m.Name = fmt.Sprintf("%.34s", m.Name+"-"+f.Org)
	}
	if f.AllowCommits {
		m.Permissions["contents"] = "write"
	}
	m.Hook, m.RedirectURL = map[string]string{"url": f.WebhookURL}, redirectURL
	text, err := json.Marshal(m)
	return string(text), err
}
