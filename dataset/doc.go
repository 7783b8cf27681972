// Package dataset reads scenes from whatever a user points at: raw scans, preprocessed arrays,
// labelled meshes, scene graphs, object tables and indexes. It tells them apart by content.
//
// [Load] reads the objects of many scenes, and [Save] writes them as an index that opens quickly.
// [Open] gives one scan, whose labelled mesh can be drawn or edited without knowing its dataset.
// [Locate] finds the files that hold scenes' points.
package dataset
