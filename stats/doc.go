// Package stats measures a dataset's bias, and the uncertainty of a score.
//
// Questions about one room are not independent, so a [Sample] treats the room as the unit of
// every interval and test.
package stats
