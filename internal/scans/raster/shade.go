package raster

import (
	"image"
	"image/color"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// plain is the colour of a mesh that has none.
var plain = color.RGBA{170, 170, 170, 255}

// Shade colours what was last drawn, without lighting, and returns the picture. Colours has one for each point of
// the mesh, or none for plain grey, and they are interpolated in space. The memory of reuse, which may be nil, is used again.
func (c *Canvas) Shade(reuse *image.RGBA, colors [][3]uint8, background color.RGBA) *image.RGBA {
	if frame := image.Rect(0, 0, c.Width, c.Height); reuse == nil || reuse.Rect != frame {
		reuse = image.NewRGBA(frame)
	}
	mesh, k := c.model.mesh, c.camera
	turn, eye := c.pose.Mat3(), c.pose.Col(3).Vec3()
	step := turn.Col(0).Mul(1 / k.Fx) // from one pixel's ray to the next one's
	for y := range c.Height {
		start := turn.Mul3x1(k.Unproject(0, float64(y), 1))
		faces, row := c.Face[y*c.Width:][:c.Width], reuse.Pix[y*reuse.Stride:]
		for x := 0; x < len(faces); {
			face := faces[x]
			if face < 0 || len(colors) == 0 {
				flat := plain
				if face < 0 {
					flat = background
				}
				*(*[4]uint8)(row[4*x:]) = [4]uint8{flat.R, flat.G, flat.B, flat.A}
				x++
				continue
			}
			// Along a run of one face, each corner's weight is linear until the three are scaled to sum to 1.
			f := &mesh.Faces[face]
			p, q, r := mesh.Points[f[0]].Sub(eye), mesh.Points[f[1]].Sub(eye), mesh.Points[f[2]].Sub(eye)
			u, du := along(&q, &r, &start, &step)
			v, dv := along(&r, &p, &start, &step)
			w, dw := along(&p, &q, &start, &step)
			a, b, d := colors[f[0]], colors[f[1]], colors[f[2]]
			for ; x < len(faces) && faces[x] == face; x++ {
				at := float64(x)
				u, v, w := u+du*at, v+dv*at, w+dw*at
				scale := 1 / (u + v + w)
				mix := func(i int) uint8 {
					return uint8(min(max(int((u*float64(a[i])+v*float64(b[i])+w*float64(d[i]))*scale+0.5), 0), 255))
				}
				*(*[4]uint8)(row[4*x:]) = [4]uint8{mix(0), mix(1), mix(2), 255}
			}
		}
	}
	return reuse
}

// along returns the dot products of p×q with start and with step.
func along(p, q, start, step *pointcloud.Vec) (first, change float64) {
	x, y, z := p[1]*q[2]-p[2]*q[1], p[2]*q[0]-p[0]*q[2], p[0]*q[1]-p[1]*q[0]
	return x*start[0] + y*start[1] + z*start[2], x*step[0] + y*step[1] + z*step[2]
}
