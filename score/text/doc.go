// Package text computes the text metrics that 3D question answering borrows
// from image captioning, with the arithmetic of pycocoevalcap, the scorer
// behind the published numbers.
//
// The metrics take tokenized text: tokens joined by single spaces, as
// [Tokenize] returns them. Scores are on their raw scale; papers print them
// times 100.
//
// BLEU and METEOR of a corpus are not means over its items. Each therefore has
// two steps: statistics of an item, which add up, and a score of their sum.
package text
