package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	// stateNames are the arguments, of any backend, that tell one state from another in the same store.
	stateNames = []string{"key", "prefix", "path", "name", "address", "secret_suffix", "schema_name"}
	// storeNames are the arguments that name the store.
	storeNames = []string{"bucket", "workspace_key_prefix", "organization", "storage_account_name", "container_name"}
)

// HasBackend reports whether the module has a backend or cloud block, which only a root has a use for.
func (m *Module) HasBackend() bool { return m.backend() != nil }

// BackendKey is the same for two modules that keep the same state. It is empty when the configuration does not say
// which state that is.
func (m *Module) BackendKey() string {
	backend := m.backend()
	if backend == nil || slices.Contains(backend.Labels, "local") {
		return ""
	}
	state := settingsNamed(backend.Body, stateNames)
	for _, nested := range backend.Body.Blocks {
		if nested.Type == "workspaces" {
			state = append(state, settingsNamed(nested.Body, stateNames)...)
		}
	}
	if len(state) == 0 {
		return ""
	}
	return strings.Join(slices.Concat(backend.Labels, settingsNamed(backend.Body, storeNames), state), " ")
}

func (m *Module) backend() *hclsyntax.Block {
	for _, settings := range m.Settings {
		for _, block := range settings.Body.Blocks {
			if block.Type == "backend" || block.Type == "cloud" {
				return block
			}
		}
	}
	return nil
}

func settingsNamed(body *hclsyntax.Body, names []string) []string {
	var settings []string
	for _, name := range names {
		if value, _ := StringArgument(body, name); value != "" {
			settings = append(settings, name+"="+value)
		}
	}
	return settings
}
