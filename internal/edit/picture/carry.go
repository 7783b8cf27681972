package picture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
)

// Options say where the pictures are and what edits them.
type Options struct {
	Dir     string                   // takes the plan and the edited pictures
	Images  []string                 // the folders of the source pictures
	Editor  string                   // a command line; with none, only the plan is written
	Timeout time.Duration            // for one edit, and three times as long for the first; 0 is none
	Log     io.Writer                // takes progress and the editor's own messages; may be nil
	Warn    func(warnings ...string) // may be nil
}

// CheckImages finds a missing folder of source pictures, before any edit is planned.
func (o *Options) CheckImages() error {
	for _, dir := range o.Images {
		if _, err := os.Stat(dir); err != nil {
			return fileio.OpenError(dir, err)
		}
	}
	return nil
}

// Carry writes the edit plan into the folder, and asks the editor for each picture that is not there
// yet. A picture gets its name only once it has passed [imagefile.CheckEdited].
func Carry(ctx context.Context, plans []Plan, o Options) error {
	plans, err := distinct(plans)
	if err != nil || len(plans) == 0 {
		return err
	}
	if o.Dir == "" {
		return errors.New("edited pictures need a folder; give Options.Dir")
	}
	if o.Log == nil {
		o.Log = io.Discard
	}
	if o.Warn == nil {
		o.Warn = func(...string) {}
	}
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return err
	}
	if err := o.checkOutputs(plans); err != nil {
		return err
	}
	if err := writePlan(o.Dir, plans); err != nil {
		return err
	}
	var left []Plan
	for _, p := range plans {
		if output := filepath.Join(o.Dir, p.Output); imagefile.Find([]string{o.Dir}, p.Output) == "" || imagefile.CheckEdited(output, imagefile.Find(o.Images, p.Image)) != nil {
			left = append(left, p)
		}
	}
	if o.Editor != "" {
		return o.editAll(ctx, left, len(plans))
	}
	if len(left) > 0 {
		o.Warn(fmt.Sprintf("%s of %s not made yet; give Options.Editor, or make them from %s",
			table.Count(len(left)), table.Plural(len(plans), "edited picture"), filepath.Join(o.Dir, PlanFile)))
	}
	return nil
}

// checkOutputs refuses a result that would take the place of a source, or of another of the command's inputs.
func (o *Options) checkOutputs(plans []Plan) error {
	for _, p := range plans {
		fileio.NoteInput(imagefile.Find(o.Images, p.Image))
	}
	for _, p := range plans {
		if err := fileio.CheckOutput(filepath.Join(o.Dir, p.Output)); err != nil {
			return err
		}
	}
	return nil
}

func (o *Options) editAll(ctx context.Context, left []Plan, planned int) error {
	const listed = 10
	editor := model.NewProcess(ctx, o.Editor, model.ProcessOptions{Timeout: o.Timeout, LoadTimeout: 3 * o.Timeout, Stderr: o.Log})
	var reasons []string
	shown := time.Now()
	var err error
	for i := 0; i < len(left) && err == nil; i++ {
		var problem string
		if problem, err = o.edit(ctx, editor, left[i]); problem != "" {
			reasons = append(reasons, left[i].Output+": "+problem)
		}
		if _, terminal := o.Log.(*os.File); terminal && time.Since(shown) > 10*time.Second { // only a file can be shared with the editor
			fmt.Fprintf(o.Log, "tried %s of %s, of which %s failed\n", table.Count(i+1), table.Plural(len(left), "edit"), table.Count(len(reasons)))
			shown = time.Now()
		}
	}
	editor.Close()
	o.Warn(reasons[:min(len(reasons), listed)]...)
	if err != nil {
		return fmt.Errorf("the image editor: %w", err)
	}
	fmt.Fprintf(o.Log, "edited %s; %s already done, %s failed\n", table.Plural(len(left)-len(reasons), "picture"), table.Count(planned-len(left)), table.Count(len(reasons)))
	if len(reasons) > 0 {
		return fmt.Errorf("%s of %s failed; the same command tries only those again", table.Count(len(reasons)), table.Plural(planned, "picture edit"))
	}
	return nil
}

// edit carries out one plan. A problem concerns that plan alone, and an error all of them.
func (o *Options) edit(ctx context.Context, editor model.Model, p Plan) (problem string, err error) {
	source, output := imagefile.Find(o.Images, p.Image), filepath.Join(o.Dir, p.Output)
	if source == "" {
		return fmt.Sprintf("Options.Images lacks its source, %s", p.Image), nil
	}
	draft := filepath.Join(filepath.Dir(output), ".draft-"+filepath.Base(output))
	if err := os.MkdirAll(filepath.Dir(draft), 0o777); err != nil {
		return "", fileio.OpenError(filepath.Dir(draft), err)
	}
	_ = os.Remove(draft) // one is left only by a run that was killed
	defer os.Remove(draft)
	request := model.Request{ID: p.Output, Question: p.instruction(), Prompt: p.instruction(), Images: []string{source}}
	p.Image, p.Output = source, draft
	if request.Edit, err = fileio.Marshal(line{Version, p}); err != nil {
		return "", err
	}
	replies, err := editor.Ask(ctx, []model.Request{request})
	if err != nil {
		return "", err
	}
	if replies[0].Error != "" {
		return replies[0].Error, nil
	}
	if unfit := imagefile.CheckEdited(draft, source); unfit != nil {
		return unfit.Error(), nil //nolint:nilerr // it concerns this plan alone
	}
	kept, err := fileio.Keep(output)
	if err != nil {
		return "", fileio.Errorf(output, 0, "%w", err)
	}
	if kept != "" {
		o.Warn(fmt.Sprintf("%s was unfit and is edited again; the earlier picture is kept as %s", output, kept))
	}
	return "", os.Rename(draft, output)
}
