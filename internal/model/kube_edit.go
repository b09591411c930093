package model

import (
	"bytes"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AddFieldBefore gives a map of a manifest a text field. In YAML it gets a line of its own, above a field that is there.
func AddFieldBefore(parent value.Value, existing, name, text string) edit.Change {
	site := parent.Get(existing).Site()
	if site == nil || site.Expr != nil || site.Key.Empty() {
		return edit.SetString(parent.Get(name), text)
	}
	src, at := site.Home.Read(site.Key.Filename), site.Key
	indent := string(src[bytes.LastIndexByte(src[:at.Start.Byte], '\n')+1 : at.Start.Byte])
	if strings.TrimLeft(indent, " \t") != "" {
		return edit.Change{}
	}
	at.End = at.Start
	return edit.Bytes(src, at, name+": "+text+"\n"+indent)
}
