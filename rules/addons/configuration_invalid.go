package addons

import (
	"fmt"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

var configurationInvalid = &analysis.Rule{
	ID: "addon-configuration-invalid", Severity: analysis.Error, Run: checkConfiguration, Masks: []string{"addon-missing-iam"},
}

var environmentVariable = lazy.Regexp(`^[A-Z][A-Z0-9_]+$`)

// configuration is the decoded configuration_values of one add-on.
type configuration struct {
	pass     *analysis.Pass
	addon    *model.Addon
	settings value.Value
}

func checkConfiguration(p *analysis.Pass) {
	for _, addon := range p.EKS.Addons() {
		c := configuration{p, addon, addon.Settings()}
		switch {
		case c.settings.Kind() != value.Map:
			c.checkDocument()
		case addon.Name.Is("vpc-cni") == value.Yes:
			c.checkCNI()
		case addon.Name.Is("coredns") == value.Yes:
			c.checkCoreDNS()
		}
	}
}

func (c configuration) report(cause string, at value.Value, fault, advice string, fix *analysis.Fix) {
	c.pass.Report(analysis.Finding{
		Subject: c.addon, Cause: cause, At: at, Fix: fix,
		Message: fmt.Sprintf("the configuration of add-on %q %s, so EKS will refuse it; %s", c.addon.Name, fault, advice),
		Symptom: "ConfigurationValue provided in request is not supported: Json schema validation failed",
	})
}

func (c configuration) checkDocument() {
	written := c.addon.Configuration
	text, known := written.Text()
	switch kind := c.settings.Kind(); {
	case model.Encoded(c.settings):
		c.report("document", written, "is encoded twice, which makes it a string", "encode it once", nil)
	case !known || kind == value.Unknown:
	case kind == value.Error:
		c.report("document", written, "is neither JSON nor YAML", "mend its syntax, or write it with jsonencode", nil)
	case kind == value.Null && strings.TrimSpace(text) == "null":
		c.report("document", written, `is the text "null"`, "pass null itself, without encoding it", nil)
	case kind == value.Text && model.Encoded(written):
		c.report("document", written, "is an encoded string", "pass text that is JSON or YAML already as it is", nil)
	case kind != value.Null:
		c.report("document", written, "is not an object", "write it as keys and values", nil)
	}
}

func (c configuration) checkCNI() {
	environment := c.settings.Get("env")
	if environment.Kind() == value.Map {
		allAsStrings := c.pass.EKS.SendAsStrings(environment)
		for _, variable := range environment.Entries() {
			c.needString("env."+variable.Key.String(), variable.Value, allAsStrings)
		}
	}
	c.needString("enableNetworkPolicy", c.settings.Get("enableNetworkPolicy"), edit.Change{})
	for _, entry := range c.settings.Entries() {
		if key, _ := entry.Key.Text(); environmentVariable().MatchString(key) {
			c.report("top-level:"+key, entry.Key, fmt.Sprintf("has the variable %s at its top level", entry.Key), `move it under "env"`, nil)
		}
	}
}

// needString falls back on another change where the setting itself is written in a variable.
func (c configuration) needString(path string, setting value.Value, fallback edit.Change) {
	if kind := c.addon.SentType(setting); kind == value.Bool || kind == value.Number {
		change := edit.First(c.pass.EKS.SendAsString(c.addon, setting), fallback)
		c.report("not-string:"+path, setting, fmt.Sprintf("gives %s a %s where a string is required", path, kind), "pass it as a string", analysis.Safe("Pass the setting as a string", change))
	}
}

func (c configuration) checkCoreDNS() {
	count := c.settings.Get("replicaCount")
	if c.addon.SentType(count) != value.Text {
		return
	}
	var fix *analysis.Fix
	if _, whole := count.Int(); whole || !count.Known() {
		fix = analysis.Safe("Pass the setting as a number", c.pass.EKS.SendAsNumber(c.addon, count))
	}
	c.report("not-number:replicaCount", count, "gives replicaCount a string where a number is required", "pass it as a number", fix)
}
