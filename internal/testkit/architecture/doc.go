// Package architecture holds the tests of the tree's shape: which package may import which, and
// what a public package may show.
package architecture
