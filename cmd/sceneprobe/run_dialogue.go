package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

// dialogueRunFlags say how run holds a dialogue.
type dialogueRunFlags struct {
	order               string
	noHistory, qProbing bool
}

func (f *dialogueRunFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.order, "order", "", "ask a dialogue's turns in this `ORDER`, as in 34125")
	flags.BoolVar(&f.noHistory, "no-history", false, "ask each turn of a dialogue on its own")
	flags.BoolVar(&f.qProbing, "q-probing", false, "have the model write three related questions before it answers a turn")
}

func (f *dialogueRunFlags) options(probes []record.Probe) (o model.DialogueOptions, err error) {
	if f.order != "" {
		if o.Order, err = model.ParseTurnOrder(f.order); err != nil {
			return o, usagef("--order: %v", err)
		}
	}
	if f.noHistory {
		o.History = model.NoHistory
	}
	if f.qProbing {
		o.Method = model.QProbing
	}
	if err := o.Validate(probes); err != nil {
		return o, usageError{err}
	}
	return o, nil
}
