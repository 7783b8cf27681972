package dataset

import (
	"fmt"
	"math"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// maxPictureSide is the most pixels that a frame may have on a side.
const maxPictureSide = 8192

// Intrinsics are a pinhole camera and the size of its picture, in pixels. The camera's x points right, y down
// and z forward. Pixel centres have whole coordinates, so the middle of 640 columns is at 319.5.
type Intrinsics struct {
	Width, Height  int
	Fx, Fy, Cx, Cy float64
}

// Resized returns the camera that takes the same view at another size.
func (k Intrinsics) Resized(width, height int) Intrinsics {
	if width == k.Width && height == k.Height {
		return k
	}
	sx, sy := float64(width)/float64(k.Width), float64(height)/float64(k.Height)
	return Intrinsics{width, height, k.Fx * sx, k.Fy * sy, float64((k.Cx+0.5)*sx) - 0.5, float64((k.Cy+0.5)*sy) - 0.5}
}

// Project returns the column and row of a point in the camera's frame, whose z must be positive.
func (k Intrinsics) Project(p pointcloud.Vec) (x, y float64) {
	return k.Fx*p[0]/p[2] + k.Cx, k.Fy*p[1]/p[2] + k.Cy
}

// Unproject returns the point, in the camera's frame, that lies at a depth behind a pixel.
func (k Intrinsics) Unproject(x, y, depth float64) pointcloud.Vec {
	return pointcloud.Vec{(x - k.Cx) / k.Fx * depth, (y - k.Cy) / k.Fy * depth, depth}
}

// Validate reports a camera that can take no picture.
func (k Intrinsics) Validate() error {
	switch {
	case !(k.Fx > 0 && k.Fy > 0) || (k.Fx+k.Fy+k.Cx+k.Cy)*0 != 0:
		return fmt.Errorf("fx %g, fy %g, cx %g and cy %g are not a camera's", k.Fx, k.Fy, k.Cx, k.Cy)
	case k.Width < 1 || k.Height < 1 || k.Width > maxPictureSide || k.Height > maxPictureSide:
		return fmt.Errorf("a picture of %dx%d is not between 1 and %d pixels a side", k.Width, k.Height, maxPictureSide)
	}
	return nil
}

// isLens reports whether the view spans from about half a degree to 175 degrees, each way.
func (k Intrinsics) isLens() bool {
	x, y := k.Fx/float64(k.Width), k.Fy/float64(k.Height)
	return min(x, y) > 0.02 && max(x, y) < 100
}

// centred reports whether the principal point is near the middle of a picture of the size, as a real lens's is.
func (k Intrinsics) centred(width, height int) bool {
	return math.Abs(k.Cx/float64(width)-0.5) < 0.1 && math.Abs(k.Cy/float64(height)-0.5) < 0.1
}

// turned returns the camera whose picture is this one's after quarter turns clockwise.
func (k Intrinsics) turned(quarters int) Intrinsics {
	for range quarters {
		k = Intrinsics{k.Height, k.Width, k.Fy, k.Fx, float64(k.Height-1) - k.Cy, k.Cx}
	}
	return k
}
