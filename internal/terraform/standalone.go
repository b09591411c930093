package terraform

// Parse parses text that is in no tree, under the same guard as a file. The result has no Body if it does not parse.
func Parse(name string, src []byte) *File {
	file, _ := parseFile(name, src)
	return file
}
