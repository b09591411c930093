package main

import (
	"fmt"
	"os"
	"time"
)

// calendar returns the function that gives the day on which support dates are judged.
func calendar() (func() time.Time, error) {
	text := os.Getenv("EKSCHECK_DATE")
	if text == "" {
		return func() time.Time { return time.Now().UTC() }, nil
	}
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return nil, fmt.Errorf("EKSCHECK_DATE is %q, which is not a date in the form YYYY-MM-DD", text)
	}
	return func() time.Time { return day }, nil
}
