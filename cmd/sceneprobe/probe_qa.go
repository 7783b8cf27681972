package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) qaCommand() *cobra.Command {
	return p.kind(&cobra.Command{
		Use:     "qa",
		Short:   "The questions as they are, tagged with their type",
		Example: "  sceneprobe probe qa --qa ScanQA_v1.0_val.json -o qa.jsonl",
	}, p.fromQuestions(probes.QA))
}
