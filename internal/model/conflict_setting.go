package model

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// SplitConflictSetting returns the change that replaces an add-on's resolve_conflicts, in a resource or in a module's
// entry, by the two settings that succeed it. PRESERVE goes to updates alone, since creation refuses it.
func SplitConflictSetting(addon value.Value, module *eval.Module) edit.Change {
	const onUpdate = "resolve_conflicts_on_update"
	old, onCreate := addon.Get("resolve_conflicts"), addon.Get("resolve_conflicts_on_create")
	if addon.Get(onUpdate).Written() || old.Unset() {
		return edit.Remove(old)
	}
	site, rename := old.Site(), edit.RenameKey(old, onUpdate)
	code := site.Source()
	switch {
	case onCreate.Written() || site.Literal() && old.Is("PRESERVE") == value.Yes:
		return rename
	case !site.Literal():
		if _, conditional := site.Expr.(*hclsyntax.ConditionalExpr); conditional {
			code = "(" + code + ")"
		}
		code = fmt.Sprintf(`%s == "PRESERVE" ? null : %[1]s`, code)
	}
	return edit.All(rename, edit.Set(onCreate, code).In(module))
}
