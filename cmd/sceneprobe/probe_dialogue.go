package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/edit/picture"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
)

// dialogueFlags are the flags of probe dialogue.
type dialogueFlags struct {
	probes.DialogueOptions
	pictures pictureFlags
	similar  similarFlags
	llm      llmFlags
	evidence evidenceFlag
}

func (p *prober) dialogueCommand() *cobra.Command {
	var f dialogueFlags
	cmd := &cobra.Command{
		Use:   "dialogue",
		Short: "Five turns about an edited scene and its original",
		Long: `Remove, recolour or swap an object, and ask five turns about it: about the edit, a follow-up,
two that presuppose the object as it was, and the first again, of the unedited scene.`,
		Example: `  sceneprobe probe dialogue --scenes scenes.parquet --split val --edited edited -o dialogues.jsonl
  sceneprobe probe dialogue --scenes val_sceneGraphs.json --controls 0 --edit-mix paper -o gqa.jsonl`,
	}
	p.filmed(cmd, &f.Dir, func() (probes.Set, error) { return p.wordedDialogues(cmd.Context(), &f) })
	flags := cmd.Flags()
	flags.IntVar(&f.Dialogues, "dialogues", 0, "make at most `N` dialogues, spread over the scenes (default: 5000, or no limit with --per-scene)")
	flags.IntVar(&f.PerScene, "per-scene", 0, "make at most `N` dialogues from one scene (default: 30, or no limit with --dialogues)")
	flags.Float64Var(&f.Controls, "controls", 0.5, "the `SHARE` of dialogues in which every turn can be answered")
	flags.StringVar((*string)(&f.Mix), "edit-mix", string(probes.EvenMix), "the `MIX` of edits: even, or paper for VisDiaHalBench's")
	flags.StringVar(&f.Dir, "edited", "", "the `DIR` for the edited scenes (default: NAME_edited, beside the output)")
	f.pictures.register(cmd)
	f.similar.register(cmd)
	f.llm.register(cmd)
	f.evidence.register(cmd)
	return cmd
}

// wordedDialogues opens the model of --llm first, so that a wrong spec comes out before any scene is edited.
func (p *prober) wordedDialogues(ctx context.Context, f *dialogueFlags) (probes.Set, error) {
	if f.llm.spec == "" {
		return p.dialogues(ctx, f)
	}
	return p.withLLM(&f.llm, func(m probes.LanguageModel) (probes.Set, error) {
		set, err := p.dialogues(ctx, f)
		if err != nil {
			return set, err
		}
		return probes.RewordDialogues(interrupted, set, m, probes.RewordOptions{Lexicon: f.Lexicon})
	})
}

func (p *prober) dialogues(ctx context.Context, f *dialogueFlags) (probes.Set, error) {
	named := f.Dir != ""
	if !named {
		f.Dir = strings.TrimSuffix(p.output, filepath.Ext(p.output)) + "_edited"
	}
	if err := f.pictures.check(); err != nil {
		return probes.Set{}, err
	}
	set, err := p.drawDialogues(ctx, f)
	if err != nil || len(set.Probes) == 0 {
		return set.Set, err
	}
	if !named {
		fmt.Fprintf(p.stderr, "The edited scenes are in %s; --edited names another folder.\n", f.Dir)
	}
	if made := len(set.Probes) / 5; made < f.Dialogues {
		p.warn(fmt.Sprintf("the scenes give only %s of the %d asked for", table.Plural(made, "dialogue"), f.Dialogues))
	}
	if len(set.PictureEdits) == 0 {
		return set.Set, nil
	}
	f.pictures.Dir, f.pictures.Log, f.pictures.Warn = f.Dir, p.stderr, p.warn
	jobs := picture.Jobs(picturePlans(set.PictureEdits), set.Probes, p.loaded.Scenes, f.pictures.Images)
	refused, err := picture.Carry(ctx, jobs, f.pictures.Options)
	kept, counts := picture.Without(set.Probes, refused)
	return probes.Set{Probes: kept, Skipped: lo.Assign(set.Skipped, counts)}, err
}

func (p *prober) drawDialogues(ctx context.Context, f *dialogueFlags) (set probes.DialogueSet, err error) {
	d, lexicon, err := p.onlyWorld("dialogue", f.Validate())
	if err != nil {
		return set, err
	}
	if f.Locate, err = p.scanFolders(&p.scenes); err != nil {
		return set, err
	}
	words, err := p.openSimilar(ctx, &f.similar, &f.llm.modelFlags)
	if err != nil {
		return set, err
	}
	if words != nil {
		f.Nearest = words.Nearest
	}
	f.Seed, f.Lexicon = p.seed, lexicon
	evidence, err := p.readEvidence(f.evidence, d)
	if err != nil {
		return set, err
	}
	set, err = probes.Dialogue(d, f.DialogueOptions)
	set.DropDisputed(d, evidence, lexicon)
	return set, err
}

func picturePlans(edits []probes.PictureEdit) []picture.Plan {
	plans := make([]picture.Plan, len(edits))
	for i, e := range edits {
		plans[i] = picture.Plan{Image: e.Image, Output: e.Output, Box: picture.BoxOf(e.Box), Op: e.Op, Old: e.Old, New: e.New, Object: e.Object}
	}
	return plans
}
