package github

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"testing"
)

func TestNothingIsSignedByAnEmptySecret(t *testing.T) {
	if Signed(nil, fmt.Sprintf("sha256=%x", hmac.New(sha256.New, nil).Sum(nil)), "") {
		t.Error("accepted")
	}
}

func TestCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	cache := newBlobCache(2 * (entryOverhead + 10))
	for _, id := range []string{"a", "b", "a", "c"} {
		if _, ok := cache.get(blobKey{1, id}); !ok {
			cache.add(blobKey{1, id}, make([]byte, 10))
		}
	}
	for key, want := range map[blobKey]bool{{1, "a"}: true, {1, "b"}: false, {1, "c"}: true, {2, "c"}: false} {
		if _, got := cache.get(key); got != want {
			t.Errorf("%v is held: %t", key, got)
		}
	}
}

func TestNewAppURL(t *testing.T) {
	for api, want := range map[string]string{
		"":                                "https://github.com",
		"https://api.acme.ghe.com/":       "https://acme.ghe.com",
		"https://api.example.com/api/v3/": "https://api.example.com",
	} {
		if got, err := NewAppURL(api, "acme"); err != nil || got.String() != want+"/organizations/acme/settings/apps/new" {
			t.Errorf("%q: got %v, %v", api, got, err)
		}
	}
	if _, err := NewAppURL("github.example.com", ""); err == nil {
		t.Error("a URL without a scheme was accepted")
	}
}
