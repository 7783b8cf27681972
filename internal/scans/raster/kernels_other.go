//go:build !amd64 || purego

package raster

func vectorKernels() []kernels { return nil }
