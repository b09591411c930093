package eval

import (
	"fmt"
	"hash/crc32"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// expansion is the instances of one block.
type expansion struct {
	objects []*Object
	// value is what a reference to the block gives.
	value value.Value
	// dormant stands for a block that has no instance, once Written has asked for it.
	dormant *Object
}

func (m *Module) expand(block *hclsyntax.Block) *expansion {
	if e := m.expansions[block]; e != nil {
		return e
	}
	// The entry goes in first, so that a count that reads its own block finds an unknown.
	e := &expansion{value: value.Fresh("a cycle")}
	m.expansions[block] = e
	risks := m.config.risks
	if count := block.Body.Attributes["count"]; count != nil {
		*e = m.expandCount(block, m.scope.Attribute(count))
	} else if each := block.Body.Attributes["for_each"]; each != nil {
		*e = m.expandEach(block, m.scope.Attribute(each))
	} else {
		*e = m.expandOne(block)
	}
	m.config.risks = risks
	return e
}

// expandOne heeds the enabled argument of OpenTofu's lifecycle block, which makes a reference null when it is false.
func (m *Module) expandOne(block *hclsyntax.Block) expansion {
	exists := value.Yes
	if enabled := lifecycleArgument(block, "enabled"); enabled != nil {
		exists = m.scope.Attribute(enabled).Truth()
	}
	if exists == value.No {
		return expansion{}
	}
	o := m.newObject(block, "", exists, m.scope)
	if exists == value.Maybe {
		return uncertain(o)
	}
	return expansion{objects: []*Object{o}, value: o.reference()}
}

func (m *Module) expandCount(block *hclsyntax.Block, count value.Value) expansion {
	instance := func(suffix string, exists value.Truth, index value.Value) *Object {
		return m.newObject(block, suffix, exists, m.scope.bind("count", record("index", index)))
	}
	n, known := count.Int()
	if !known || n < 0 || !m.allowInstances(block, n) {
		return uncertain(instance("[*]", value.Maybe, value.Fresh("count.index")))
	}
	objects, references := make([]*Object, n), make([]value.Value, n)
	for i := range n {
		objects[i] = instance("["+strconv.Itoa(i)+"]", value.Yes, value.NewInt(i))
		references[i] = objects[i].reference()
	}
	return expansion{objects: objects, value: value.NewList(references...)}
}

func (m *Module) expandEach(block *hclsyntax.Block, each value.Value) expansion {
	// Terraform takes no list, so this is one side of a conditional whose other side makes it a set.
	if each.Kind() == value.List {
		each = each.Convert(&value.Type{Kind: value.Set})
	}
	entries := each.Entries()
	if !m.allowInstances(block, len(entries)) {
		entries = value.Fresh("for_each", each).Entries()
	}
	var objects []*Object
	var references []value.Entry
	for i, entry := range entries {
		suffix, exists := instanceKey(entry.Key, i)
		o := m.newObject(block, suffix, exists, m.scope.bind("each", pairOf(entry)))
		objects = append(objects, o)
		references = append(references, value.Entry{Key: entry.Key, Value: o.reference()})
	}
	for _, reference := range references {
		if !reference.Key.Known() {
			return uncertain(objects...)
		}
	}
	return expansion{objects: objects, value: value.NewMap(references...)}
}

// instanceKey returns the end of an instance's address. A star marks a key that cannot be printed.
func instanceKey(key value.Value, position int) (suffix string, exists value.Truth) {
	text, known := key.Text()
	// A whole manifest makes an instance whatever fills its holes, and may be a Secret.
	manifest := key.Kind() == value.Text && key.Multiline()
	switch {
	case !known && !manifest:
		return fmt.Sprintf("[*%d]", position), value.Maybe
	case !known || key.Sensitive():
		return fmt.Sprintf("[*%d]", position), value.Yes
	case manifest:
		return fmt.Sprintf("[*%08x]", crc32.ChecksumIEEE([]byte(text))), value.Yes
	default:
		return "[" + strconv.Quote(text) + "]", value.Yes
	}
}

// uncertain is the expansion of a block whose instances cannot be listed. The objects stand for those that may exist.
func uncertain(objects ...*Object) expansion {
	references := make([]value.Value, len(objects))
	for i, o := range objects {
		references[i] = o.reference()
	}
	return expansion{objects: objects, value: value.Computed("instances", references...)}
}

func (m *Module) allowInstances(block *hclsyntax.Block, n int) bool {
	// An instance costs about as much memory as this many steps allocate.
	const stepsPerInstance = 8
	if n > maxInstances || !m.config.spend(n*stepsPerInstance) {
		m.config.exceed(block.DefRange(), "a block has too many instances")
		return false
	}
	return true
}

func record(key string, v value.Value) value.Value {
	return value.NewMap(value.Entry{Key: value.NewString(key), Value: v})
}

func (m *Module) newObject(block *hclsyntax.Block, suffix string, exists value.Truth, scope Scope) *Object {
	o := &Object{Type: typeOf(block), Module: m, Block: block, Exists: exists, scope: scope, address: m.Qualify(terraform.Address(block) + suffix)}
	if m.Call != nil {
		o.Exists = exists.And(m.Call.Exists)
	}
	if block.Type == "module" {
		for _, call := range m.Code.Calls {
			if call.Block == block {
				o.Source = call.Source
			}
		}
	}
	o.Args = scope.lazyBody(block)
	return o
}

// reference returns what a reference to the instance gives.
func (o *Object) reference() value.Value {
	if child := o.Child(); child != nil {
		return child.outputMap()
	}
	return attributesOf(value.Ref{Target: o})
}
