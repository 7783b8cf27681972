//go:build !linux && !darwin

package fileio

func setAttribute(_, _ string) bool { return false }

func attribute(string) string { return "" }
