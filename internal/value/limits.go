package value

// Every value is measured as it is built, so that no later walk over it can run away.
const (
	// MaxText is the most bytes in one string.
	MaxText = 2 << 20
	// MaxSize is the most nodes in one value, counting a shared node each time that it appears.
	MaxSize     = 500_000
	maxDepth    = 200
	maxParts    = 20_000
	maxExponent = 512
	// fractionSize is how many nodes a number that is not a small integer counts as, since it is slow to write out.
	fractionSize = 400
	// bytesPerNode is how much text counts as one node.
	bytesPerNode = 64
)

// OverLimit returns the unknown that stands for a value too costly to compute. The evaluator lists the reason
// among what was not checked.
func OverLimit(reason string) Value {
	return Fresh(reason).WithShape(Shape{overLimit: true})
}

// Exceeded returns the reason when v came from OverLimit.
func (v Value) Exceeded() (reason string, ok bool) { return v.c().text, v.Shape().overLimit }

// Size counts the nodes of v, and so says what a walk over it costs.
func (v Value) Size() int { return int(v.c().size) }

// measure folds the properties of children into c, and returns the finished value.
func measure(c *content, children ...[]Value) Value {
	size := 1
	for _, group := range children {
		for _, child := range group {
			inner := child.c()
			size += int(inner.size)
			c.depth = max(c.depth, inner.depth+1)
			c.partial = c.partial || inner.partial
			c.multiline = c.multiline || inner.multiline
			c.holdsSensitive = c.holdsSensitive || child.HoldsSensitive()
		}
	}
	if size > MaxSize || c.depth > maxDepth {
		return OverLimit("a value is too large or nested too deeply")
	}
	c.size = int32(size)
	return Value{content: c}
}
