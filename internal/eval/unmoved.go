package eval

import "slices"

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
