package main

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A key is one that the module reads from a keyed input.
type key struct {
	typ    string
	value  string // the default as JSON; empty when it is computed or there is none
	target string // "DIR:INPUT" of the submodule input that receives it
	// settled is true once a type or a fallback has given the default.
	settled bool
}

// readKeys records the keys of the inputs that match a pattern: from the type
// where it declares an object, else from the expressions that read the input.
func (r release) readKeys(f *folder, patterns []string) {
	if len(patterns) == 0 {
		return
	}
	reads := f.reads()
	for name, in := range f.inputs {
		if !matchesAny(patterns, name) {
			continue
		}
		keys := declaredKeys(in.typeExpr)
		if len(keys) == 0 {
			keys = usedKeys(reads[name])
		}
		for keyName, k := range keys {
			r.follow(f, keyName, k, reads[name])
			f.keys[name+"."+keyName] = k
		}
	}
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// declaredKeys gives the attributes of object({...}) or map(object({...})).
func declaredKeys(typeExpr hclsyntax.Expression) map[string]*key {
	keys := map[string]*key{}
	switch e := typeExpr.(type) {
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "map" || e.Name == "object" {
			return declaredKeys(e.Args[0])
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			keys[literalString(item.KeyExpr)] = declaredKey(item.ValueExpr)
		}
	}
	return keys
}

func declaredKey(typeExpr hclsyntax.Expression) *key {
	call, ok := typeExpr.(*hclsyntax.FunctionCallExpr)
	if !ok || call.Name != "optional" {
		return &key{typ: typeText(typeExpr)}
	}
	k := &key{typ: typeText(call.Args[0]), value: "null"}
	if len(call.Args) > 1 {
		k.value = literalJSON(call.Args[1])
	}
	return k
}

func usedKeys(reads []read) map[string]*key {
	keys := map[string]*key{}
	for _, rd := range reads {
		if keys[rd.key] == nil {
			keys[rd.key] = &key{typ: "any"}
		}
		switch k := keys[rd.key]; {
		case !rd.hasFallback:
		case !k.settled:
			k.value, k.settled = rd.fallback, true
		case k.value != rd.fallback:
			k.value = "" // The default depends on which read is meant.
		}
	}
	return keys
}

// follow finds the submodule input that a key is handed to, and what a null becomes there.
func (r release) follow(f *folder, name string, k *key, reads []read) {
	for _, rd := range reads {
		if rd.key != name || rd.call == nil {
			continue
		}
		child := r.localChild(f, rd.call)
		if child == nil {
			continue
		}
		for _, argument := range slices.Sorted(maps.Keys(rd.call.Attributes)) {
			whole := rd.call.Attributes[argument].Expr == rd.expr
			in, isInput := child.inputs[argument]
			if !isInput || !whole && argument != name {
				continue
			}
			k.target = child.dir + ":" + argument
			if k.value == "null" && !whole {
				k.value = ""
			} else if k.value == "null" && !in.nullable {
				k.value = in.value
			}
			return
		}
	}
}
