// Package awsauth reads the lists of the aws-auth ConfigMap as aws-iam-authenticator does, and edits them whether they
// are written as YAML text or as Terraform values.
package awsauth

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// The keys of the ConfigMap's data.
const (
	Roles    = "mapRoles"
	Users    = "mapUsers"
	Accounts = "mapAccounts"
)

// Keys are all that the authenticator reads.
var Keys = []string{Roles, Users, Accounts}

// List is the value of one of the Keys.
type List struct {
	Key string
	// Text is what the ConfigMap is given. It is null where a registry module encodes the items.
	Text  value.Value
	Items value.Value

	// module holds the block that writes the ConfigMap.
	module *eval.Module
}

// Parse reads the text that a block of a module gives to a key.
func Parse(key string, text value.Value, module *eval.Module) List {
	return List{Key: key, Text: text, Items: decode.YAML(text), module: module}
}

// Of returns the list that a registry module makes of items.
func Of(key string, items value.Value, module *eval.Module) List {
	return List{Key: key, Items: items, module: module}
}

// Written reports whether Terraform sets the key, or may.
func (l List) Written() bool { return !l.Text.Unset() || !l.Items.Unset() }

// ARNKey is the field that names the principal of an item.
func (l List) ARNKey() string {
	if l.Key == Users {
		return "userarn"
	}
	return "rolearn"
}

// Mapping gives an IAM principal a name and groups in Kubernetes.
type Mapping struct {
	Item                  value.Value
	ARN, Username, Groups value.Value
}

// Mappings returns the items. Those of a list that cannot be read are one, with unknown fields.
func (l List) Mappings() []Mapping {
	var mappings []Mapping
	for _, item := range l.Items.Elements() {
		mappings = append(mappings, l.mapping(item))
	}
	return mappings
}

// Pattern returns, for an item that a for expression makes of an unknown collection, what each round gives.
func (l List) Pattern(item value.Value) (Mapping, bool) {
	inputs := item.Inputs()
	switch {
	case item.Reason() == "for" && len(inputs) == 3 && inputs[0].Kind() == value.Map:
		return l.mapping(inputs[0]), true // The inputs are the value, the key and the collection.
	case len(inputs) == 1 && slices.Contains([]string{"some element", "tolist", "distinct"}, item.Reason()):
		return l.Pattern(inputs[0])
	}
	return Mapping{}, false
}

func (l List) mapping(item value.Value) Mapping {
	return Mapping{item, field(item, l.ARNKey()), field(item, "username"), field(item, "groups")}
}

// field looks a key up in any letter case, as Go's JSON decoder does for the authenticator.
func field(item value.Value, name string) value.Value {
	for _, key := range item.Keys() {
		if text, _ := key.Text(); strings.EqualFold(text, name) {
			return item.Get(text)
		}
	}
	return item.Get(name)
}
