package job

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/github"
)

// Both formats are stored, so these texts must always be read as they are here.
func TestStoredFormats(t *testing.T) {
	j, err := Decode([]byte(`{"version":1,"delivery":"d","reason":"push","installation":7,"repository":{"id":3,"owner":"o","name":"n"},"pull":5,"head":"h"}`))
	want := Job{Version: 1, Delivery: "d", Reason: Push, Installation: 7, Repository: github.Repository{ID: 3, Owner: "o", Name: "n"}, Pull: 5, Head: "h"}
	if err != nil || j != want || j.Group() != "3/5" {
		t.Errorf("got %+v, %v", j, err)
	}
	const stored = "aborted=1&base=release%2F1%262&delivery=d&from=b&pull=5&v=1"
	tag := Tag{Pull: 5, BaseRef: "release/1&2", BaseSHA: "b", Delivery: "d", Aborted: true}
	if tag.String() != stored || ParseTag(stored) != tag {
		t.Errorf("got %s and %+v", tag, ParseTag(stored))
	}
}

func TestOtherVersionsAreNotGuessedAt(t *testing.T) {
	if _, err := Decode([]byte(`{"version":2}`)); err == nil {
		t.Error("a job of version 2 was read")
	}
	if tag := ParseTag("pull=5&v=2"); tag != (Tag{}) {
		t.Errorf("got %+v", tag)
	}
}
