package value

import (
	"hash/maphash"
	"math/big"
	"sync/atomic"
)

// A value's hash stands for how it is computed, so it is equal for the same unknown in the base and in the head.
var (
	seed       = maphash.MakeSeed()
	freshCount atomic.Uint64
)

// Same reports whether a and b are certainly equal: the same known value, or the same function of the same unknowns.
func Same(a, b Value) bool { return a.c().hash == b.c().hash }

// Identity is equal for values that are the Same, and so can key a map.
type Identity uint64

// Identity returns the identity of v.
func (v Value) Identity() Identity { return Identity(v.c().hash) }

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

func hashString(s string) uint64 { return maphash.String(seed, s) }

func freshHash() uint64 { return mix(uint64(Error), freshCount.Add(1)) }

func hashAll(hash uint64, values []Value) uint64 {
	for _, v := range values {
		hash = mix(hash, v.c().hash)
	}
	return hash
}

func hashNumber(n *big.Float) uint64 {
	if i, accuracy := n.Int64(); accuracy == big.Exact && n.Signbit() == (i < 0) {
		return mix(uint64(Number), uint64(i))
	}
	return mix(uint64(Number), hashString(n.Text('p', 0)))
}
