package eval

import "github.com/ekscheck/ekscheck/internal/value"

// Failure is an argument or a variable that Terraform would certainly refuse. Rules see an unknown in its place.
type Failure struct{ Name, Reason string }

// Failures returns the failures among all that has been evaluated so far.
func (r *run) Failures() map[Failure]bool { return r.failures }

// noted returns v, having recorded it if it is a failure.
func (r *run) noted(name string, v value.Value) value.Value {
	if v.Kind() == value.Error {
		r.failures[Failure{name, v.Reason()}] = true
	}
	return v
}
