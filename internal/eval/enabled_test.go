package eval_test

import (
	"slices"
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
)

func TestEnabledOnEachKindOfBlock(t *testing.T) {
	config := evaltest.Load(t, `
locals { on = length([]) > 0 }
data "x" "off" {
  lifecycle { enabled = local.on }
}
resource "x" "text" {
  lifecycle { enabled = "false" }
}
resource "x" "follows" {
  lifecycle { enabled = x.text != null }
}
module "off" {
  source = "./child"
  lifecycle { enabled = local.on }
}
module "on" {
  source = "./child"
  lifecycle { enabled = !local.on }
}
-- json.tf.json --
{"resource": {"x": {"json": {"lifecycle": {"enabled": false}}}}}
-- child/main.tf --
resource "x" "inner" {}
`)
	var got []string
	for _, o := range config.Objects("x", "data.x") {
		got = append(got, o.Address())
	}
	if want := []string{"module.on.x.inner"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
