package settings_test

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/ruletest"
)

func TestRules(t *testing.T) { ruletest.Run(t) }
