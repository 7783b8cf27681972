// Package relations turns a scene's geometry into a scene graph: where each object is with respect
// to the others, and its colour, size and shape.
//
// A [Graph] answers with a [Verdict], which tells a plain case from a borderline one. Questions are
// built only on [Yes] and [No]; a model's claim is given the benefit of [BarelyYes]. Boxes are
// enough. Where the scene was indexed from points, contact and oriented footprints sharpen the rules.
//
// Lengths are metres and z is up. An object's footprint is its rectangle on the floor plane.
package relations
