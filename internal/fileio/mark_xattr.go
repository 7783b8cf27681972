//go:build linux || darwin

package fileio

import "golang.org/x/sys/unix"

const markAttribute = "user.sceneprobe.written"

func setAttribute(path, mark string) bool {
	return unix.Setxattr(path, markAttribute, []byte(mark), 0) == nil
}

func attribute(path string) string {
	var mark [128]byte
	n, err := unix.Getxattr(path, markAttribute, mark[:])
	if err != nil {
		return ""
	}
	return string(mark[:n])
}
