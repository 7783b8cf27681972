package prompt

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

func findFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("a video is made by ffmpeg, which is not on the path; install it, or give Choices.Form frames")
	}
	return path, nil
}

// writeVideo joins pictures into an MP4 file. Each lasts a second, so that a model that samples a video by
// time misses none. The file holds no date or name, and its bytes do not depend on the number of cores.
func writeVideo(ffmpeg, path string, pictures [][]byte) error {
	dir, err := os.MkdirTemp("", "sceneprobe-video-") // ffmpeg seeks in its output, so it cannot write to a pipe
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	made := filepath.Join(dir, "video.mp4")
	codec := "mjpeg" // ffmpeg cannot always tell it from a pipe
	if http.DetectContentType(pictures[0]) == "image/png" {
		codec = "png"
	}
	cmd := exec.Command(ffmpeg, "-loglevel", "error", "-xerror", "-f", "image2pipe", "-c:v", codec, "-framerate", "1", "-i", "pipe:0",
		"-vf", "scale=trunc(iw/2)*2:trunc(ih/2)*2:out_range=tv", "-pix_fmt", "yuv420p", "-q:v", "2", "-threads", "1",
		"-fflags", "+bitexact", "-flags", "+bitexact", "-map_metadata", "-1", "-movflags", "+faststart", made)
	cmd.Stdin = bytes.NewReader(bytes.Join(pictures, nil))
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("ffmpeg made no video (%w: %.300s); mend the frames, or give Choices.Form frames", err, strings.Join(strings.Fields(string(said)), " "))
	}
	video, err := os.ReadFile(made)
	if err != nil {
		return err
	}
	return keep(path, video)
}

// keep writes a file that is named by its content. It appears whole, so runs may share a folder.
func keep(path string, data []byte) error {
	return fileio.UpdateFile(path, fileio.Bytes(data))
}
