package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/lists"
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

// Carry writes the edit plan into the folder, asks the editor for each picture that is not there yet,
// and draws the contact sheets. A picture gets its name only once it has passed the checks. Carry
// returns the reason for each edit that was refused, by the name of its result.
func Carry(ctx context.Context, jobs []Job, o Options) (refused map[string]string, err error) {
	if jobs, err = distinct(jobs); err != nil || len(jobs) == 0 {
		return nil, err
	}
	if o.Dir == "" {
		return nil, errors.New("edited pictures need a folder; give Options.Dir")
	}
	if o.Log == nil {
		o.Log = io.Discard
	}
	if o.Warn == nil {
		o.Warn = func(...string) {}
	}
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return nil, err
	}
	if err := o.checkOutputs(jobs); err != nil {
		return nil, err
	}
	c := carrier{Options: o, refused: map[string]string{}}
	if c.plan, err = o.readPlan(jobs); err != nil {
		return nil, err
	}
	left := c.enter(jobs)
	if err := c.plan.write(o.Dir); err != nil {
		return nil, err
	}
	if o.Editor != "" {
		err = c.editAll(ctx, left, len(jobs))
		return c.refused, errors.Join(err, c.finish(ctx))
	}
	if len(left) > 0 {
		o.Warn(fmt.Sprintf("%s of %s not made yet; give Options.Editor, or make them from %s",
			table.Count(len(left)), table.Plural(len(jobs), "edited picture"), filepath.Join(o.Dir, PlanFile)))
	}
	return c.refused, nil
}

// A carrier is one call of [Carry].
type carrier struct {
	Options
	plan    folderPlan
	refused map[string]string
}

func (o *Options) exists(j *Job) bool { return imagefile.Find([]string{o.Dir}, j.Output) != "" }

// enter puts the jobs in the plan, and returns those that are left to do. An editor is asked again for
// what it refused, and for a picture whose dialogues now name an object that it was not told to keep.
func (c *carrier) enter(jobs []Job) (left []Job) {
	for _, j := range jobs {
		old, known := c.plan[j.Output]
		exists := c.exists(&j)
		made := exists && imagefile.CheckEdited(filepath.Join(c.Dir, j.Output), imagefile.Find(c.Images, j.Image)) == nil
		untold := old.Keep != nil && slices.ContainsFunc(j.Keep, func(n Named) bool { return !slices.Contains(old.Keep, n) })
		switch {
		case old.Refused != "" && (made || c.Editor == ""):
			c.refused[j.Output] = old.Refused
		case !made:
			c.plan[j.Output], left = j, append(left, j)
		case !known:
			c.plan[j.Output] = j
		case untold && c.Editor != "":
			j.Keep = lists.AddNew(slices.Clone(old.Keep), j.Keep...)
			left = append(left, j)
		}
	}
	// An editor can then reuse what it has worked out about a picture.
	slices.SortStableFunc(left, func(a, b Job) int { return strings.Compare(a.Image, b.Image) })
	return left
}

// finish records the refusals, and draws the sheets.
func (c *carrier) finish(ctx context.Context) error {
	if err := c.plan.write(c.Dir); err != nil || ctx.Err() != nil {
		return err
	}
	sheets, err := c.writeSheets(c.plan.lines())
	if err == nil && sheets > 0 {
		fmt.Fprintf(c.Log, "Look at the edits in %s, from %s on.\n", table.Plural(sheets, "contact sheet"), c.sheetPath(0))
	}
	return err
}

// checkOutputs refuses a result that would take the place of a source, or of another of the command's inputs.
func (o *Options) checkOutputs(jobs []Job) error {
	for _, p := range jobs {
		fileio.NoteInput(imagefile.Find(o.Images, p.Image))
	}
	for _, p := range jobs {
		if err := fileio.CheckOutput(filepath.Join(o.Dir, p.Output)); err != nil {
			return err
		}
	}
	return nil
}

func (c *carrier) editAll(ctx context.Context, left []Job, planned int) error {
	const listed = 10
	editor := model.NewProcess(ctx, c.Editor, model.ProcessOptions{Timeout: c.Timeout, LoadTimeout: 3 * c.Timeout, Stderr: c.Log})
	var reasons []string
	shown, done := time.Now(), planned-len(left)-len(c.refused)
	var err error
	for i := 0; i < len(left) && err == nil; i++ {
		var result outcome
		result, err = c.edit(ctx, editor, left[i])
		switch j := left[i]; {
		case err != nil:
		case result.problem != "":
			reasons = append(reasons, j.Output+": "+result.problem)
		case result.refusal == "":
			c.plan[j.Output] = j
		default:
			c.refused[j.Output] = result.refusal
			if !c.exists(&j) { // one that is there stays good for the dialogues that it was made for
				j.Refused = result.refusal
				c.plan[j.Output] = j
			}
		}
		if _, terminal := c.Log.(*os.File); terminal && time.Since(shown) > 10*time.Second { // only a file can be shared with the editor
			fmt.Fprintf(c.Log, "tried %s of %s, of which %s failed\n", table.Count(i+1), table.Plural(len(left), "edit"), table.Count(len(reasons)))
			shown = time.Now()
		}
	}
	editor.Close()
	c.Warn(reasons[:min(len(reasons), listed)]...)
	if err != nil {
		return fmt.Errorf("the image editor: %w", err)
	}
	fmt.Fprintf(c.Log, "edited %s; %s already done, %s failed, %s refused\n", table.Plural(planned-done-len(reasons)-len(c.refused), "picture"),
		table.Count(done), table.Count(len(reasons)), table.Count(len(c.refused)))
	if len(reasons) > 0 {
		return fmt.Errorf("%s of %s failed; the same command tries only those again", table.Count(len(reasons)), table.Plural(planned, "picture edit"))
	}
	return nil
}

// An outcome says why a job gave no picture: something went wrong, or the edit cannot be made well.
type outcome struct{ problem, refusal string }

// edit carries out one job. An error concerns all of them.
func (o *Options) edit(ctx context.Context, editor model.Model, j Job) (outcome, error) {
	source, output := imagefile.Find(o.Images, j.Image), filepath.Join(o.Dir, j.Output)
	if source == "" {
		return outcome{problem: fmt.Sprintf("Options.Images lacks its source, %s", j.Image)}, nil
	}
	dir, name := filepath.Split(output)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return outcome{}, fileio.OpenError(dir, err)
	}
	draft, mask := filepath.Join(dir, ".draft-"+name), filepath.Join(dir, ".mask-"+name)
	tidy := func() { _, _ = os.Remove(draft), os.Remove(mask) }
	tidy() // after a run that was killed
	defer tidy()
	request, err := o.request(j, source, draft, mask)
	if err != nil {
		return outcome{}, err
	}
	replies, err := editor.Ask(ctx, []model.Request{request})
	if err != nil {
		return outcome{}, err
	}
	result := outcome{replies[0].Error, replies[0].Refusal}
	if result == (outcome{}) {
		result = j.check(source, draft, mask)
	}
	if result != (outcome{}) || sameBytes(draft, output) {
		return result, nil
	}
	kept, err := fileio.Keep(output)
	if err != nil {
		return outcome{}, fileio.Errorf(output, 0, "%w", err)
	}
	if kept != "" {
		o.Warn(fmt.Sprintf("%s is edited again; the earlier picture is kept as %s", output, kept))
	}
	return outcome{}, os.Rename(draft, output)
}

// request is the job with absolute paths.
func (o *Options) request(j Job, source, draft, mask string) (request model.Request, err error) {
	request = model.Request{ID: j.Output, Question: j.instruction(), Prompt: j.instruction(), Images: []string{source}}
	j.Image, j.Output = source, draft
	j.Donors = lists.Map(j.Donors, func(d Donor) Donor { return Donor{imagefile.Find(o.Images, d.Image), d.Size, d.Box} })
	request.Edit, err = fileio.Marshal(struct {
		Job
		Mask string `json:"mask"`
	}{j, mask})
	return request, err
}

// check judges what the editor wrote. A colour can be measured only if the editor also wrote the object's mask.
func (j *Job) check(source, draft, mask string) (result outcome) {
	err := imagefile.CheckEdited(draft, source)
	if _, missing := os.Stat(mask); err == nil && missing == nil && j.Op == Recolor {
		result.refusal, err = checkColor(source, draft, mask, j.New)
	}
	if err != nil {
		result.problem = err.Error()
	}
	return result
}

func sameBytes(a, b string) bool {
	first, errFirst := fileio.Sum(a)
	second, errSecond := fileio.Sum(b)
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}
