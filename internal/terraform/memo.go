package terraform

import "sync"

// memo computes the value of each key once. Its zero value is ready, and it is safe for concurrent use.
type memo[V any] struct {
	mu     sync.Mutex
	values map[string]func() V
}

func (m *memo[V]) get(key string, compute func() V) V {
	m.mu.Lock()
	value := m.values[key]
	if value == nil {
		if m.values == nil {
			m.values = map[string]func() V{}
		}
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}
