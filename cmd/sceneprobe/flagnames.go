package main

import "strings"

// flagNames rewrites a library's message for the command line. A library names the option that
// cures a fault as a Go caller sets it; all errors and warnings pass through here as they are printed.
// Where one name begins another, the longer comes first.
var flagNames = strings.NewReplacer(
	"Options.Partial", "--partial",
	"Questions.Judge", "--judge",
	"Judge.Replies", "--marks",
	"Columns.ID", "--id-column",
	"Columns.Reply", "--reply-column",
	"Columns.Truth", "--truth-column",
	"Options.Scenes", "--scenes",
	"Options.Boxes", "--boxes",
	"Options.Meteor", "--meteor-data DIR",
	"Result.WriteItems", "score --items",
	"Options.Split", "--split",
	"Options.SkipBad", "--skip-bad",
	"Frame.Units", "--units",
	"Frame.Up", "--up",
	"Options.Labels", "--labels",
	"Options.Vocabulary", "--vocabulary",
	"Options.Protocol", "--protocol",
	"Options.Threshold", "--threshold",
	"Options.Training", "--qa",
	"Options.Images", "--images",
	"Options.Editor", "--image-editor",
	"Options.Paint", "--paint",
	"Options.Dir", "--edited",
	"ExportOptions.Format", "--to",
	"ExportOptions.Alignments", "--alignments",
	"OpenAIOptions.BaseURL", "--base-url",
	"OpenAIOptions.Timeout", "--timeout",
	"OpenAIOptions.Retries", "--retries",
	"OpenAIOptions.MaxTokens", "--max-tokens",
	"OpenAIOptions.Temperature", "--temperature",
	"ProcessOptions.LoadTimeout", "--load-timeout",
	"Evaluation.Afresh", "--resume=false",
	"RunOptions.Afresh", "--resume=false",
	"RunOptions.Concurrency", "--concurrency",
	"DialogueOptions.Order", "--order",
	"DialogueOptions.History", "--no-history",
	"DialogueOptions.Method", "--q-probing",
	"Choices.Sources", "--scenes",
	"Choices.Form", "--scene-as",
	"Choices.Frames", "--frames",
	"ExportOptions.Frames", "--frames",
	"ExportOptions.Scenes", "--scenes",
	"ExportOptions.SceneAs", "--scene-as",
	"FrameOptions.Dirs", "--frames",
	"FrameOptions.Max", "--max-frames",
	"SeenOptions.PerScene", "--per-scene",
	"Choices.Cache", "--views-cache",
	"Choices.Images", "--images",
	"Choices.GraphSize", "--graph-size",
	"Shoot.Output", "-o",
	"a picture of the scan with Style.Labels", "render --labels",
)

// withFlags rewrites a result's warnings in place, for the JSON or the page that holds them.
func withFlags(warnings []string) []string {
	for i, w := range warnings {
		warnings[i] = flagNames.Replace(w)
	}
	return warnings
}
