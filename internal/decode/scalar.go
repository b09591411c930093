package decode

import (
	"strconv"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

var decimal = lazy.Regexp(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)

// plainScalar reads a scalar without quotes as Terraform and Helm do, with the booleans of YAML 1.1.
func plainScalar(text string) value.Value {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return value.Value{}
	case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return value.NewBool(true)
	case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return value.NewBool(false)
	}
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return value.NewInt(int(n))
		}
	}
	if text[0] <= '9' && decimal().MatchString(text) {
		if n := value.NewString(text).Convert(value.NumberType); n.Kind() == value.Number {
			return n
		}
		// Such as a commit hash that happens to read as a number with a huge exponent.
		return value.Computed("a number", value.NewString(text))
	}
	return value.NewString(text)
}
