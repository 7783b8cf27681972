package browser

import (
	"fmt"
	"strconv"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These checks need Chromium's emulation of screens, paper and fingers.

func (t *tab) check(_ any, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkMedia shows story.html, whose second model has a very long name, wide, narrow, dark and on paper.
func (t *tab) checkMedia() {
	const fits = `document.documentElement.scrollWidth <= innerWidth`
	const background = `getComputedStyle(document.body).backgroundColor`
	t.await(`[...document.querySelectorAll("#guessers .scroll, #models .scroll")].every((s) => s.scrollWidth <= s.clientWidth)`)
	t.await(`document.querySelector(".classes").getBoundingClientRect().bottom < innerHeight`)
	t.do(chromedp.EmulateViewport(375, 700))
	t.await(fits)

	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	t.check(chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark}))
	t.await(background + ` === "rgb(20, 24, 30)"`)

	t.do(chromedp.EmulateViewport(688, 1000)) // A4 within its margins
	t.check(chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print", Features: dark}))
	t.await(background + ` === "rgb(255, 255, 255)" && ` + fits)
	t.await(`[...document.querySelectorAll(".scroll, td, th, .finding > div")].every((e) => !e.clientWidth || e.scrollWidth <= e.clientWidth + 6)`)

	t.check(chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{}))
	t.do(chromedp.EmulateViewport(1280, 900))
}

// checkList pages and searches points.html from the keyboard, and opens the failure whose reply is markup.
func (t *tab) checkList() {
	t.awaitCount(fmt.Sprintf("1–20 of %d failures", 2*pairs))
	t.do(chromedp.Focus(chromedp.CSS("#ex-next")), chromedp.KeyEvent(kb.Enter))
	t.awaitCount(fmt.Sprintf("21–40 of %d failures", 2*pairs))
	t.write("#ex-search", "ONERROR")
	t.awaitCount("of 1 failure")
	t.openFirst()
	t.await(`[...document.querySelectorAll(".ex-side dd")].filter((dd) => dd.textContent.startsWith(` + strconv.Quote(markup) + `)).length === 2`)
	t.await(`!document.querySelector("img[onerror]") && document.title !== "ran"`)
}

func (t *tab) checkEditedRoom() {
	t.openFirst()
	t.await(`/Edited from scene\d+_\d+: the .+ was /.test(document.querySelector(".ex-caption").textContent)`)
	t.checkSteering("ex-plan")
	t.await(`(() => {
		const canvas = document.querySelector(".ex-plan"), { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		const painted = new Set(new Uint32Array(data.buffer));
		const colors = JSON.parse(document.getElementById("ex-rooms").textContent)[canvas.ariaLabel.split(" ").pop()].objects.map((row) => row[3]);
		return colors.filter((c) => painted.has(parseInt("ff" + c.slice(5) + c.slice(3, 5) + c.slice(1, 3), 16))).length > colors.length / 3;
	})()`)
}

// openFirst opens the first failure, and waits for its two sides.
func (t *tab) openFirst() {
	t.Helper()
	t.click("#ex-list summary")
	t.await(`document.querySelectorAll(".ex-side").length === 2`)
}

// checkSteering moves the first room of a class in every way, and sees that Reset then brings its picture back.
func (t *tab) checkSteering(class string) {
	canvas := `document.querySelector(".` + class + `")`
	t.await(`((c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data.filter((v, i) => i % 4 === 3 && v).length > c.width * c.height / 20)(` + canvas + `)`)
	pixels := canvas + ".toDataURL()"
	t.text(centred("." + class))
	at := evaluate[[]float64](t, `((box) => [box.x + box.width / 2, box.y + box.height / 2])(`+canvas+`.getBoundingClientRect())`)
	x, y := at[0], at[1]
	touch := func(kind input.DispatchTouchEventType, xs ...float64) {
		points := []*input.TouchPoint{}
		for _, x := range xs {
			points = append(points, &input.TouchPoint{X: x, Y: y, ID: new(float64(len(points)))})
		}
		t.check(chromedp.Call(t.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
	}
	t.text("(window.home = " + pixels + ").length")
	for _, move := range []func(){
		func() { t.do(chromedp.DragAndDropXY(x, y, x+80, y, 1)) },
		func() { t.do(chromedp.KeyEvent(kb.ArrowUp)) },
		func() { t.do(chromedp.KeyEvent(kb.ArrowLeft, chromedp.KeyModifiers(chromedp.ModifierShift))) },
		func() { t.do(chromedp.KeyEvent("+")) },
		func() {
			t.check(chromedp.Call(t.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: x, Y: y, DeltaX: 1, DeltaY: -100}))
		},
		func() {
			touch("touchStart", x-20, x+20)
			touch("touchMove", x-60, x+60)
			touch("touchEnd")
		},
	} {
		t.text("(window.before = " + pixels + ").length")
		move()
		t.await(pixels + " !== window.before")
	}
	t.click(".ex-steer button:last-child")
	t.await(pixels + " === window.home")
}
