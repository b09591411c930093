package decode_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/value"
)

func TestDocumentInBlockScalarKeepsItsPlaces(t *testing.T) {
	const before, hole, after = "roles: |\n  - arn: ", "${arn}", "\n    user: sre\n"
	home := &value.Home{Read: func(string) []byte { return []byte(before + hole + after) }}
	at := func(v value.Value, start, size int) value.Value {
		return v.At(&value.Site{Home: home, Range: hcl.Range{Filename: "f", Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: start + size}}})
	}
	text := value.Concat(
		at(value.NewString(before), 0, len(before)),
		at(value.Fresh("arn"), len(before), len(hole)),
		at(value.NewString(after), len(before+hole), len(after)),
	)
	user := decode.YAML(decode.YAML(text).Get("roles")).Elements()[0].Get("user")
	if got := user.Site().Source(); got != "sre" {
		t.Errorf("the user is placed at %q", got)
	}
}
