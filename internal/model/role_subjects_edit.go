package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AlsoTrust adds an account to the one condition that turns it away. With several it is not clear which cluster's
// is meant.
func (m *Model) AlsoTrust(role *Role, account Account) edit.Change {
	rejecting := where(role.Rejecting(account), func(c policy.Condition) bool {
		return value.Any(c.Values(), func(v value.Value) value.Truth { return v.HasPrefix(SubjectPrefix) }) != value.No || c.Prefix != ""
	})
	if len(rejecting) != 1 {
		return edit.Change{}
	}
	list := rejecting[0].Written
	module := m.moduleAt(list.Site())
	code := strings.TrimPrefix(SubjectPrefix, rejecting[0].Prefix) + templatePart(account.Namespace, module) + ":" + templatePart(account.Name, module)
	if strings.Contains(code, unwritable) {
		return edit.Change{}
	}
	twins := m.twinsTrusting(role, list)
	switch {
	case len(twins) == 0:
		return edit.First(edit.Extend(list, `"`+code+`"`).In(module), edit.Wrap(list.Site(), "flatten([", `, "`+code+`"])`).In(module))
	case slices.ContainsFunc(twins, func(twin *Role) bool { return twin.Object.Module != module }):
		return edit.Change{}
	}
	return extendForInstance(role.Object, list, `"`+code+`"`).In(module)
}

// twinsTrusting returns the other instances of a role's block whose subjects come from the same code as list. An
// account that is added there could assume them all.
func (m *Model) twinsTrusting(role *Role, list value.Value) []*Role {
	place := func(v value.Value) *value.Site {
		if v.Type().Primitive() {
			return v.Site()
		}
		return v.Origin()
	}
	sharesList := func(c policy.Condition) bool { return samePlace(place(c.Written), place(list)) }
	return where(m.Roles(), func(other *Role) bool {
		return other != role && other.Object.Block == role.Object.Block &&
			slices.ContainsFunc(other.Trust().Statements, func(s policy.Statement) bool { return slices.ContainsFunc(s.Conditions, sharesList) })
	})
}

// extendForInstance adds an element to a list, or a lone string, for one instance of a repeated block.
func extendForInstance(o *eval.Object, list value.Value, code string) edit.Change {
	key, known := strings.CutSuffix(strings.TrimPrefix(o.LocalAddress(), o.Name()+"["), "]")
	if !known {
		return edit.Change{}
	}
	instance := "each.key"
	if o.Block.Body.Attributes["count"] != nil {
		instance = "count.index"
	}
	return edit.Wrap(list.Site(), "flatten([", fmt.Sprintf(", %s == %s ? [%s] : []])", instance, key, code))
}

// unwritable stands for a value for which a module has no code.
const unwritable = "\x00"

// templatePart returns v as a part of a quoted template.
func templatePart(v value.Value, module *eval.Module) string {
	if text, known := v.Text(); known && !v.Sensitive() {
		quoted := edit.Quote(text)
		return quoted[1 : len(quoted)-1]
	}
	if code, ok := edit.CodeOf(v, module); ok {
		return "${" + code + "}"
	}
	return unwritable
}
