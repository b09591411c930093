package facts

// RemovedArgument is an argument or a block that the AWS provider no longer takes.
type RemovedArgument struct {
	Type   string `yaml:"type"`
	Name   string `yaml:"name"`
	Block  bool   `yaml:"block"`
	GoneIn string `yaml:"gone_in"`
	// Successor says what to write instead. It is empty when the feature is gone.
	Successor string `yaml:"successor"`
}

// RemovedArguments lists them.
var RemovedArguments = lazy[[]RemovedArgument]("removed-arguments")
