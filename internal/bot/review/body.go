package review

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/ekscheck/ekscheck/internal/bot/describe"
	"github.com/ekscheck/ekscheck/internal/bot/markdown"
	"github.com/ekscheck/ekscheck/internal/lazy"
)

// marker opens each of our comments, unseen. It is read only there, where no text from a repository can stand.
type marker struct {
	fingerprint string
	// closed is true once the comment says that it no longer applies.
	closed bool
}

var markerPattern = lazy.Regexp(`^<!-- ekscheck:v1 (open|closed) (\S+) -->\s*`)

func (m marker) String() string {
	state := "open"
	if m.closed {
		state = "closed"
	}
	return fmt.Sprintf("<!-- ekscheck:v1 %s %s -->\n", state, url.QueryEscape(m.fingerprint))
}

// parseMarker returns a comment's marker and the text that follows it.
func parseMarker(body string) (m marker, text string, ok bool) {
	match := markerPattern().FindStringSubmatch(body)
	if match == nil {
		return marker{}, "", false
	}
	fingerprint, err := url.QueryUnescape(match[2])
	return marker{fingerprint, match[1] == "closed"}, body[len(match[0]):], err == nil
}

func (p Placement) body(change describe.Change) string {
	parts := []string{describe.Finding(p.Finding)}
	switch {
	case p.Suggested:
		parts = append(parts, describe.FixTitle(p.Fix), markdown.Fence("suggestion", p.lines))
	case p.Fix != nil:
		parts = append(parts, change.Fix(p.Finding))
	}
	return marker{fingerprint: p.Fingerprint}.String() + strings.Join(parts, "\n\n")
}

// closedBody keeps a comment's heading and message under the news, and drops its fix.
func closedBody(fingerprint, text, news string) string {
	paragraphs := strings.SplitN(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n", 3)
	was := strings.Join(paragraphs[:min(len(paragraphs), 2)], "\n\n")
	return marker{fingerprint, true}.String() + news + "\n\n<details><summary>What was found</summary>\n\n" + was + "\n\n</details>"
}
