package raster

func vectorKernels() []kernels { return nil }
