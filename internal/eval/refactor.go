package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/value"
)

// move is a moved block, with full addresses.
type move struct{ from, to string }

// Moved returns the address that an object of an earlier state has once the moved blocks are applied.
func (c *Config) Moved(address string) string {
	pending := slices.Clone(c.allMoves())
	for i := 0; i < len(pending); i++ {
		m := pending[i]
		rest, ok := under(address, m.from)
		// Adding a key moves the one instance that had none.
		if ok && (!strings.HasPrefix(rest, "[") || !strings.HasSuffix(m.to, "]")) {
			address, pending, i = m.to+rest, slices.Delete(pending, i, i+1), -1
		}
	}
	return address
}

// Unmoved returns the address that an object had before any of the moved blocks.
func (c *Config) Unmoved(address string) string {
	pending := slices.Clone(c.allMoves())
	for i := 0; i < len(pending); i++ {
		m := pending[i]
		if rest, ok := under(address, m.to); ok && m.from != "" {
			address, pending, i = m.from+rest, slices.Delete(pending, i, i+1), -1
		}
	}
	return address
}

// Adopts reports whether an import or a moved block names the address, so that the object exists already.
func (c *Config) Adopts(address string) bool {
	if slices.ContainsFunc(c.allMoves(), func(m move) bool { return covers(m.to, address) }) {
		return true
	}
	return slices.ContainsFunc(c.Root.Code.Imports, func(block *hclsyntax.Block) bool {
		to := c.Root.address(block, "to")
		return covers(to, address) || covers(address, to)
	})
}

// Forgets reports whether a removed block drops the address from the state without destroying the object.
func (c *Config) Forgets(address string) bool {
	for _, m := range c.Modules() {
		for _, block := range m.Code.Removed {
			keeps := m.scope.lazyBody(block).Block("lifecycle").Get("destroy").Is("false") == value.Yes
			if keeps && covers(WithoutKeys(m.address(block, "from")), WithoutKeys(address)) {
				return true
			}
		}
	}
	return false
}

// WithoutKeys returns an address without its instance keys.
func WithoutKeys(address string) string {
	var out strings.Builder
	for {
		before, key, found := strings.Cut(address, "[")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		quoted, _ := strconv.QuotedPrefix(key)
		_, address, _ = strings.Cut(key[len(quoted):], "]")
	}
}

func (c *Config) allMoves() []move {
	if c.moves == nil {
		c.moves = []move{}
		for _, m := range c.Modules() {
			for _, block := range m.Code.Moved {
				c.moves = append(c.moves, move{m.address(block, "from"), m.address(block, "to")})
			}
		}
	}
	return c.moves
}

// address returns the full address that an argument of a moved, removed or import block names, or "".
func (m *Module) address(block *hclsyntax.Block, argument string) string {
	attribute := block.Body.Attributes[argument]
	if attribute == nil || len(attribute.Expr.Variables()) == 0 {
		return ""
	}
	address := m.Address()
	for _, step := range attribute.Expr.Variables()[0] {
		key := stepKey(step)
		name, _ := key.Text()
		if _, indexed := step.(hcl.TraverseIndex); !indexed {
			address += "." + name
		} else if key.Kind() == value.Text {
			address += "[" + strconv.Quote(name) + "]"
		} else {
			address += "[" + name + "]"
		}
	}
	return strings.TrimPrefix(address, ".")
}

// under returns what follows prefix in an address that is, or lies inside, prefix.
func under(address, prefix string) (string, bool) {
	rest, ok := strings.CutPrefix(address, prefix)
	return rest, ok && prefix != "" && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func covers(prefix, address string) bool {
	_, ok := under(address, prefix)
	return ok
}
