package inspect

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls do for each item, on every processor, and returns the results in order. The workers last, because
// parsing and evaluating go deep, and a new goroutine would have to grow its stack again for each item.
func Parallel[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(items); i = int(taken.Add(1)) - 1 {
				results[i] = do(items[i])
			}
		})
	}
	workers.Wait()
	return results
}
