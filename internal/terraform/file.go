package terraform

import (
	"bytes"
	"errors"
	"io"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const errEncrypted = limitError("the file is encrypted")

// File is one file of the repository. It is shared, so nothing may change it.
type File struct {
	// Path has its symbolic links resolved.
	Path  string
	Bytes []byte
	// Body is nil for a file that is not HCL, or that did not parse.
	Body *hclsyntax.Body
	// JSON is true when Body was made from JSON, so that native syntax cannot be written into the file.
	JSON bool
	// Error says why Terraform would refuse the file. It is nil for one that is only beyond our limits.
	Error *SyntaxError
}

// SyntaxError is the first fault in a file.
type SyntaxError struct {
	Range   hcl.Range
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// File returns a file without parsing it. It reports false if the file is absent, encrypted, too large or outside the repository.
func (t *Tree) File(name string) (*File, bool) {
	b := t.blob(name)
	if b == nil {
		return nil, false
	}
	return b.file, true
}

// Parsed returns a file with its Body or its Error, or with neither when it is not safe to parse.
// A name that ends in .json is read as JSON.
func (t *Tree) Parsed(name string) (*File, bool) {
	t.prefetchConfiguration()
	b := t.blob(name)
	if b == nil {
		return nil, false
	}
	file, err := b.parsed()
	if err != nil {
		t.refuse(file.Path, err)
	}
	return file, true
}

// Template returns a file parsed as a template. It reports false if that cannot be read or parsed.
func (t *Tree) Template(name string) (hclsyntax.Expression, bool) {
	b := t.blob(name)
	if b == nil {
		return nil, false
	}
	expr, err := b.template()
	if _, limited := errors.AsType[limitError](err); limited {
		t.refuse(b.file.Path, err)
	}
	return expr, err == nil
}

func (t *Tree) blob(name string) *blob {
	name, ok := t.Resolve(name)
	switch {
	case !ok || t.index.entries[name] == nil:
		return nil
	case t.edited[name] != nil:
		return t.edited[name]
	case t.parent != nil:
		return t.parent.blob(name)
	}
	return t.blobs.get(name, func() *blob {
		b, err := t.load(name)
		if err != nil {
			t.refuse(name, err)
		}
		return b
	})
}

func (t *Tree) load(name string) (*blob, error) {
	key := t.cacheKey(name)
	if b := t.cache.find(key); b != nil {
		return b, nil
	}
	content, err := t.read(name)
	if err != nil {
		return nil, err
	}
	if encrypted(content) {
		return nil, errEncrypted
	}
	if b := t.cache.add(key, content); b != nil {
		return b, nil
	}
	return nil, errRunTooLarge
}

// read returns the bytes of a plain file that the tree listed.
func (t *Tree) read(name string) ([]byte, error) {
	size, err := t.size(name)
	if err != nil {
		return nil, err
	}
	if size > maxFileBytes {
		return nil, errFileTooLarge
	}
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	file, err := t.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, maxFileBytes+1)); err != nil {
		return nil, err
	}
	if content.Len() > maxFileBytes {
		return nil, errFileTooLarge
	}
	return content.Bytes()[:content.Len():content.Len()], nil
}

func (t *Tree) size(name string) (int64, error) {
	info, err := t.index.entries[name].listed.Info()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// encrypted reports whether git-crypt, transcrypt, Ansible Vault, GnuPG or SOPS has sealed a file. Terraform is run on
// the decrypted copy, so what we see is neither a syntax error nor the values.
func encrypted(content []byte) bool {
	for _, header := range []string{"\x00GITCRYPT\x00", "U2FsdGVkX1", "$ANSIBLE_VAULT;", "-----BEGIN PGP MESSAGE-----"} {
		if bytes.HasPrefix(content, []byte(header)) {
			return true
		}
	}
	// SOPS wraps a file of any other kind in JSON.
	return bytes.HasPrefix(content, []byte("{")) && bytes.Contains(content, []byte(`"mac": "ENC[AES256_GCM,`))
}
