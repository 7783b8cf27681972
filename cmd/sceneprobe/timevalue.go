package main

import (
	"strconv"
	"time"
)

// timeValue is a flag's duration, in which a bare number is seconds.
type timeValue time.Duration

func (t *timeValue) String() string { return time.Duration(*t).String() }
func (t *timeValue) Type() string   { return "duration" }

func (t *timeValue) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return usagef("write a time such as 90s, 5m or 1h")
	}
	*t = timeValue(d)
	return nil
}
