package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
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

// A choice is a flag's value that is one of a few names.
type choice struct {
	what, value string
	known       []string
	aliases     map[string]string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.ToUpper(c.what) }

func (c *choice) Set(name string) error {
	if c.value = cmp.Or(c.aliases[name], name); !slices.Contains(c.known, c.value) {
		return suggest.Unknown(c.what, name, c.known)
	}
	return nil
}
