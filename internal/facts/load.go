package facts

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"
)

//go:embed data
var data embed.FS

// A document is the shape of every hand-kept file in data/.
type document[T any] struct {
	AsOf    time.Time `yaml:"as_of"`
	Sources []string  `yaml:"sources"`
	Facts   T         `yaml:"facts"`
}

// lazy gives an accessor for the facts of data/NAME.yaml, which decodes them
// on first use. Callers share the result and must not change it.
func lazy[T any](name string) func() T {
	return sync.OnceValue(func() T { return decode[T]("data/" + name + ".yaml").Facts })
}

func decode[T any](file string) document[T] {
	var doc document[T]
	decoder := yaml.NewDecoder(bytes.NewReader(read(file)))
	decoder.KnownFields(true)
	mustLoad(file, decoder.Decode(&doc))
	return doc
}

func read(file string) []byte {
	text, err := data.ReadFile(file)
	mustLoad(file, err)
	return text
}

func dataFiles(pattern string) []string {
	files, err := fs.Glob(data, "data/"+pattern)
	mustLoad(pattern, err)
	return files
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// mustLoad panics because the data is part of the program: no input can make it fail.
func mustLoad(file string, err error) {
	if err != nil {
		panic(fmt.Sprintf("facts: %s: %v", file, err))
	}
}
