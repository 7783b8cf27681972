package rooms

import "slices"

// A form is the solid that fills a part's box.
type form int

const (
	block    form = iota
	cylinder      // upright
	cone          // upright, cut off at 60% of its width
	ball
	upright // only the face that looks forward: a wall
	flat    // only the face that looks up: the floor
)

// A duty is what other objects may do with a part's upper face.
type duty int

const (
	noDuty duty = iota
	carries
	shelves
)

// A part is one solid of an object. In a model its box lies in the unit cube, with the front at
// y = 0; in a placed item it is in the room's frame.
type part struct {
	box  box
	form form
	duty duty
	tint *rgb // nil takes the object's colour
}

// A model is a list of parts that together reach every face of the unit cube.
type model []part

func solid(f form, x0, x1, y0, y1, z0, z1 float64) part {
	return part{form: f, box: box{Min: vec{x0, y0, z0}, Max: vec{x1, y1, z1}}}
}

func slab(x0, x1, y0, y1, z0, z1 float64) part { return solid(block, x0, x1, y0, y1, z0, z1) }

// centered is a round part on the object's axis, of the given share of its width.
func centered(f form, width, z0, z1 float64) part {
	return solid(f, .5-width/2, .5+width/2, .5-width/2, .5+width/2, z0, z1)
}

func (p part) in(c rgb) part    { p.tint = &c; return p }
func (p part) that(d duty) part { p.duty = d; return p }

func onLegs(w, d, height float64, rest ...part) model {
	return slices.Concat(model{
		slab(0, w, 0, d, 0, height), slab(1-w, 1, 0, d, 0, height),
		slab(0, w, 1-d, 1, 0, height), slab(1-w, 1, 1-d, 1, 0, height),
	}, rest)
}

// chest is a carcass with n drawers, each with a handle.
func chest(n int) model {
	m := model{slab(0, 1, .08, 1, 0, 1).that(carries)}
	for i := range n {
		z, h := .06+.9*float64(i)/float64(n), .9/float64(n)
		m = append(m, slab(.05, .95, .04, .08, z, z+h-.04), slab(.38, .62, 0, .04, z+h/2-.03, z+h/2+.01).in(steel))
	}
	return m
}

func framed(pane *rgb, frame *rgb) model {
	m := model{slab(0, .06, 0, 1, 0, 1), slab(.94, 1, 0, 1, 0, 1), slab(.06, .94, 0, 1, 0, .06), slab(.06, .94, 0, 1, .94, 1)}
	for i := range m {
		m[i].tint = frame
	}
	middle := slab(.06, .94, .3, 1, .06, .94)
	middle.tint = pane
	return append(m, middle)
}

func sofa(arm float64) model {
	return model{
		slab(arm, 1-arm, 0, .75, 0, .52).that(carries), slab(arm, 1-arm, .75, 1, 0, 1),
		slab(0, arm, 0, 1, 0, .74), slab(1-arm, 1, 0, 1, 0, .74),
	}
}

var (
	whole = slab(0, 1, 0, 1, 0, 1)

	plainModel      = model{whole}
	canModel        = model{centered(cylinder, 1, 0, 1)}
	cushionModel    = model{centered(ball, 1, 0, 1)}
	tableModel      = onLegs(.05, .08, .93, slab(0, 1, 0, 1, .93, 1).that(carries))
	roundTableModel = model{centered(cylinder, .45, 0, .04), centered(cylinder, .1, .04, .93), centered(cylinder, 1, .93, 1).that(carries)}
	deskModel       = model{slab(0, .03, 0, 1, 0, .94), slab(.97, 1, 0, 1, 0, .94), slab(0, 1, 0, 1, .94, 1).that(carries)}
	chairModel      = onLegs(.1, .1, .46, slab(0, 1, 0, 1, .46, .52), slab(0, 1, .9, 1, .52, 1))
	swivelModel     = model{
		slab(0, 1, .45, .55, 0, .06).in(dark), slab(.45, .55, 0, 1, 0, .06).in(dark), centered(cylinder, .1, .06, .42).in(steel),
		slab(.08, .92, .05, .9, .42, .5), slab(.1, .9, .86, 1, .5, 1),
	}
	bedModel = model{
		slab(0, 1, 0, .96, 0, .25).in(wood), slab(.01, .99, .01, .72, .25, .56),
		slab(.01, .99, .72, .96, .25, .55).in(linen).that(carries), slab(0, 1, .96, 1, 0, 1).in(wood),
	}
	shelfModel = model{
		slab(0, .04, 0, 1, 0, 1), slab(.96, 1, 0, 1, 0, 1), slab(.04, .96, .93, 1, 0, 1), slab(.04, .96, 0, .93, 0, .04),
		slab(.04, .96, 0, .93, .25, .27).that(shelves), slab(.04, .96, 0, .93, .49, .51).that(shelves),
		slab(.04, .96, 0, .93, .73, .75).that(shelves), slab(.04, .96, 0, .93, .98, 1),
	}
	cupboardModel = model{
		slab(0, 1, .08, 1, 0, 1).that(carries), slab(.02, .49, .04, .08, .04, .97), slab(.51, .98, .04, .08, .04, .97),
		slab(.42, .45, 0, .04, .4, .6).in(steel), slab(.55, .58, 0, .04, .4, .6).in(steel),
	}
	fridgeModel = model{
		slab(0, 1, .12, 1, 0, 1), slab(0, 1, .05, .12, .03, .66), slab(0, 1, .05, .12, .68, 1),
		slab(.06, .11, 0, .05, .4, .62).in(dark), slab(.06, .11, 0, .05, .71, .85).in(dark),
	}
	counterModel = model{slab(0, 1, .05, 1, 0, .95), slab(0, 1, 0, 1, .95, 1).that(carries)}
	stoveModel   = model{
		slab(0, 1, .04, 1, 0, .98), slab(.12, .88, 0, .04, .3, .7).in(dark),
		solid(cylinder, .1, .42, .14, .46, .98, 1).in(dark), solid(cylinder, .58, .9, .14, .46, .98, 1).in(dark),
		solid(cylinder, .1, .42, .58, .9, .98, 1).in(dark), solid(cylinder, .58, .9, .58, .9, .98, 1).in(dark),
	}
	sinkModel = model{
		slab(.04, .96, .06, 1, 0, .7), slab(0, .12, 0, 1, .7, .85), slab(.88, 1, 0, 1, .7, .85), slab(.12, .88, 0, .12, .7, .85),
		slab(.12, .88, .76, 1, .7, .85), slab(.47, .53, .84, .92, .85, 1).in(steel), slab(.47, .53, .58, .84, .96, 1).in(steel),
	}
	toiletModel = model{
		solid(cylinder, .2, .8, .15, .75, 0, .32), solid(cylinder, .03, .97, 0, .74, .32, .54),
		slab(.25, .75, .7, .95, 0, .45), slab(0, 1, .74, 1, .45, 1).that(carries),
	}
	tubModel = model{
		slab(0, 1, 0, .12, 0, 1), slab(0, 1, .88, 1, 0, 1), slab(0, .06, .12, .88, 0, 1), slab(.94, 1, .12, .88, 0, 1),
		slab(.06, .94, .12, .88, 0, .2).that(shelves),
	}
	lampModel      = model{centered(cylinder, .6, 0, .06).in(dark), centered(cylinder, .12, .06, .5).in(steel), centered(cone, 1, .5, 1)}
	screenModel    = model{slab(.3, .7, 0, 1, 0, .04), slab(.45, .55, .5, .7, .04, .2), slab(0, 1, .35, .65, .2, 1)}
	laptopModel    = model{slab(0, 1, 0, 1, 0, .1), slab(0, 1, .93, 1, .1, 1)}
	plantModel     = model{centered(cylinder, .55, 0, .3).in(clay), centered(cylinder, .08, .3, .4).in(wood), centered(ball, 1, .36, 1)}
	bottleModel    = model{centered(cylinder, 1, 0, .7), centered(cylinder, .4, .7, 1)}
	backpackModel  = model{slab(0, 1, .3, 1, 0, .8), solid(ball, 0, 1, .3, 1, .6, 1), slab(.15, .85, 0, .3, .05, .55)}
	booksModel     = model{slab(0, .3, 0, 1, 0, 1), slab(.3, .5, .1, 1, 0, .85), slab(.5, .8, .05, 1, 0, .95), slab(.8, 1, .15, 1, 0, .8)}
	microwaveModel = model{slab(0, 1, .04, 1, 0, 1), slab(.06, .68, 0, .04, .15, .85).in(dark)}
	doorModel      = model{slab(0, 1, .5, 1, 0, 1), slab(.8, .93, 0, .5, .48, .5).in(steel)}
	windowModel    = append(framed(&sky, &linen), slab(.48, .52, 0, .3, .06, .94).in(linen))
	pictureModel   = framed(nil, &dark)
	boardModel     = framed(nil, &steel)
)
