package terminal

import "testing"

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"日本語\tok":          "日本語\tok",
		"a\u202eb\u009b\r": `a\u202eb\u009b\r`,
		"  ::add-mask::x":  `  \::add-mask::x`,
		"x ##[error]y":     `x ##\[error]y`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
