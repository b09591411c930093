package model

import (
	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Settings returns configuration_values decoded. It is an Error for text that is neither JSON nor YAML.
func (a *Addon) Settings() value.Value {
	if a.Configuration.IsEmpty() == value.Yes {
		return value.Value{}
	}
	if settings := decode.JSON(a.Configuration); !settings.Opaque() {
		return settings
	}
	return decode.YAML(a.Configuration)
}

// Encoded reports whether a function wrote a text from a value, so that its types are Terraform's and not those of
// a document.
func Encoded(text value.Value) bool {
	_, encoded := text.Decoded("jsonencode", "yamlencode")
	return encoded
}

// SentType returns the type that EKS is sent for a setting. What fills a hole in a document is typed by the text
// around it.
func (a *Addon) SentType(setting value.Value) value.Kind {
	if !Encoded(a.Configuration) && !setting.Known() {
		return value.Unknown
	}
	return setting.Type()
}

// SendAsString converts one setting inside the configuration.
func (m *Model) SendAsString(a *Addon, setting value.Value) edit.Change {
	text, _ := setting.Text()
	return m.convertSetting(a, setting, "tostring", edit.First(edit.Enquote(setting), edit.SetString(setting, text)))
}

// SendAsStrings converts all the values of a map inside the configuration.
func (m *Model) SendAsStrings(settings value.Value) edit.Change {
	return m.wrapSetting(settings, "{ for name, value in ", " : name => tostring(value) }")
}

// SendAsNumber converts one setting inside the configuration.
func (m *Model) SendAsNumber(a *Addon, setting value.Value) edit.Change {
	return m.convertSetting(a, setting, "tonumber", edit.Unquote(setting))
}

// convertSetting rewrites a literal that stands in the configuration, and wraps any other expression in a function.
func (m *Model) convertSetting(a *Addon, setting value.Value, function string, rewrite edit.Change) edit.Change {
	if !Encoded(a.Configuration) || !m.inVariable(setting) && setting.Site().Literal() {
		return rewrite
	}
	return m.wrapSetting(setting, function+"(", ")")
}

// wrapSetting leaves a variable alone, since its type would convert the value back.
func (m *Model) wrapSetting(v value.Value, before, after string) edit.Change {
	if m.inVariable(v) {
		return edit.Change{}
	}
	return edit.Wrap(v.Site(), before, after)
}

// inVariable reports whether a value is written in a var file or in a variable's default.
func (m *Model) inVariable(v value.Value) bool {
	site := v.Site()
	if site == nil || site.Home == nil || site.Home.Standalone {
		return true
	}
	for _, module := range m.Config.Modules() {
		for _, variable := range module.Code.Variables {
			if variable.Range().Overlaps(site.Range) {
				return true
			}
		}
	}
	return false
}
