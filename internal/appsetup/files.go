package appsetup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"github.com/ekscheck/ekscheck/internal/github"
)

const (
	keyFile = "private-key.pem"
	// envFile holds the variables of ekscheck serve, for a shell to source.
	envFile = "app.env"
)

// Folder keeps credentials in files that only their owner can read.
type Folder struct {
	dir, apiURL string
}

// OpenFolder makes sure, before an App is created, that dir can take its credentials and holds no others.
func OpenFolder(dir, apiURL string) (Folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Folder{}, err
	}
	for _, name := range []string{keyFile, envFile} {
		path := filepath.Join(dir, name)
		probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return Folder{}, fmt.Errorf("%w; choose another --dir", err)
		}
		if err := cmp.Or(probe.Close(), os.Remove(path)); err != nil {
			return Folder{}, err
		}
	}
	return Folder{dir, cmp.Or(apiURL, github.DefaultAPIURL)}, nil
}

// Save writes the key and the variables.
func (f Folder) Save(_ context.Context, c github.Credentials) error {
	key := filepath.Join(f.dir, keyFile)
	env := fmt.Sprintf("GITHUB_APP_ID=%d\nGITHUB_PRIVATE_KEY_FILE=%s\nGITHUB_WEBHOOK_SECRET=%s\nGITHUB_API_URL=%s\n",
		c.AppID, shellescape.Quote(key), shellescape.Quote(c.WebhookSecret), shellescape.Quote(f.apiURL))
	return cmp.Or(os.WriteFile(key, []byte(c.PrivateKey), 0o600), os.WriteFile(filepath.Join(f.dir, envFile), []byte(env), 0o600))
}
