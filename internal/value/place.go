package value

import "github.com/hashicorp/hcl/v2"

// Place returns a null that stands at a range of a file, for pointing at code that has no value.
func Place(at hcl.Range) Value { return Value{site: &Site{Range: at}} }
