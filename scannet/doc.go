// Package scannet reads and writes ScanNet as it lies on disk: raw v2 scans, the preprocessed
// arrays of VoteNet and ScanRefer, labelled PLY files, the label table and the split lists.
package scannet
