package value

// Truth is the answer to a question about a value that may be unknown. Only Yes or No may cause a finding.
type Truth uint8

// The answers, ordered so that "and" is the least and "or" the greatest.
const (
	No Truth = iota
	Maybe
	Yes
)

// TruthOf turns a certain answer into a Truth.
func TruthOf(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// And is Yes when both are, and No when either is.
func (t Truth) And(u Truth) Truth { return min(t, u) }

// Or is Yes when either is, and No when both are.
func (t Truth) Or(u Truth) Truth { return max(t, u) }

// Not swaps Yes and No.
func (t Truth) Not() Truth { return Yes - t }

func (t Truth) String() string { return [...]string{"no", "maybe", "yes"}[t] }

// Any says whether test holds for some item.
func Any[T any](items []T, test func(T) Truth) Truth {
	answer := No
	for _, item := range items {
		if answer = answer.Or(test(item)); answer == Yes {
			break
		}
	}
	return answer
}

// All says whether test holds for every item.
func All[T any](items []T, test func(T) Truth) Truth {
	return Any(items, func(item T) Truth { return test(item).Not() }).Not()
}
