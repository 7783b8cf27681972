package benchmark

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/record"
)

// A posedExport is for a loop that reads posed frames with depth. With ExportOptions.Frames, the folder of the
// questions also gets the frames and their index, laid out as in the model's own checkout.
type posedExport struct {
	row func(p *record.Probe, video string) any
	// index writes the files, within root, that lead the loop from a video's name to its frames.
	index func(root string, videos []video) error
	// frames is how many the model takes of a video, and misread lists the words that it takes amiss in a path.
	frames  int
	misread []string
}

// A video is the frames that are shown with some probes.
type video struct {
	*film.Clip
	key string // such as "scannet/scene0000_00"
}

// videoFolder, within the export, is what the loop is given as its --video-folder.
const videoFolder = "data"

// file returns a frame's path from the video folder.
func (v video) file(frame int, extension string) string {
	return path.Join("scannet", film.Folder, filepath.Base(v.Dir), v.Names[frame]+extension)
}

// videoOf names the frames that a probe shows. Some of a scan's own are a video apart.
func videoOf(p *record.Probe) string {
	if len(p.Frames) == 0 {
		return p.FramesOf()
	}
	return fmt.Sprintf("%s_%.4x", cmp.Or(p.SceneID, p.Clip), sha256.Sum256(fmt.Appendln(nil, p.Clip, p.Frames)))
}

func (e posedExport) export(output string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	questions := loopExport{row: func(p *record.Probe) any { return e.row(p, "scannet/"+videoOf(p)) }}
	for i := range probes {
		p := &probes[i]
		err := questions.accepts(p)
		switch {
		case err != nil:
		case len(o.Frames) == 0 && (len(p.Frames) > 0 || p.Clip != ""):
			err = errors.New("it shows certain frames, which the loop would not find; give ExportOptions.Frames")
		case len(o.Frames) > 0 && (!filepath.IsLocal(videoOf(p)) || strings.ContainsAny(videoOf(p), `/\`)):
			err = fmt.Errorf("%q cannot name a folder of frames; mend its scene_id", videoOf(p))
		}
		if err != nil {
			return nil, fmt.Errorf("cannot export %q to %s: %w", p.ID, o.Format, err)
		}
	}
	if len(o.Frames) == 0 {
		return questions.export(output, probes, o)
	}
	root := filepath.Dir(output)
	videos, err := e.copyVideos(root, probes, o)
	if err != nil {
		return nil, err
	}
	if err := e.index(root, videos); err != nil {
		return nil, err
	}
	files, err := questions.export(output, probes, o)
	if err == nil {
		files[0].Videos, files[0].notes = len(videos), new(e.warnings(root, videos, o.Format))
	}
	return files, err
}

// copyVideos finds every frame before it copies any.
func (e posedExport) copyVideos(root string, probes []record.Probe, o ExportOptions) (videos []video, err error) {
	var copies []func() (*film.Clip, error)
	distinct := lo.UniqBy(lo.ToSlicePtr(probes), videoOf)
	for _, ofScan := range lo.PartitionBy(distinct, (*record.Probe).FramesOf) {
		all, err := alignedFrames(ofScan[0].FramesOf(), o)
		if err != nil {
			return nil, err
		}
		for _, p := range ofScan {
			shown, err := framesShown(p, all, cmp.Or(o.MaxFrames, e.frames))
			if err != nil {
				return nil, err
			}
			dir, alignment := filepath.Join(root, videoFolder, "scannet", film.Folder, videoOf(p)), all.Alignment
			copies = append(copies, func() (*film.Clip, error) { return film.Copy(dir, shown, alignment) })
		}
	}
	for _, write := range copies {
		clip, err := write()
		if err != nil {
			return nil, err
		}
		videos = append(videos, video{clip, "scannet/" + filepath.Base(clip.Dir)})
	}
	return videos, nil
}

// alignedFrames reads a scan's or a clip's frames from the first folder that has them.
func alignedFrames(id string, o ExportOptions) (*dataset.Frames, error) {
	frames, err := view.Source{Dirs: o.Frames, Scans: o.Alignments}.Frames(id)
	if err == nil && !frames.Aligned {
		err = fmt.Errorf("%s: the model needs the axisAlignment of %s.txt; give ExportOptions.Alignments the folder of the raw scans", frames.Path, id)
	}
	return frames, err
}

func framesShown(p *record.Probe, all *dataset.Frames, most int) (shown []dataset.Frame, err error) {
	if len(p.Frames) == 0 {
		shown = slices.Clone(all.Shown(most))
	}
	for _, name := range p.Frames {
		i := slices.IndexFunc(all.List, func(f dataset.Frame) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%s: has no frame %q, which probe %s shows; give ExportOptions.Frames the frames that the probes were made from", all.Path, name, p.ID)
		}
		shown = append(shown, all.List[i])
	}
	if i := slices.IndexFunc(shown, func(f dataset.Frame) bool { return !f.HasColor() || !f.HasDepth() }); i >= 0 {
		return nil, fmt.Errorf("%s: frame %s lacks its photograph or its depth, and the model needs both; export the frames with them, or render them", all.Path, shown[i].Name)
	}
	return shown, nil
}

func (e posedExport) warnings(root string, videos []video, format string) (warnings []string) {
	if n := lo.CountBy(videos, func(v video) bool { return len(v.Names) > e.frames }); n > 0 {
		warnings = append(warnings, fmt.Sprintf("there are over %d frames in %s; unless %s is set to take as many, it may leave out those that decide a probe",
			e.frames, table.Plural(n, "video"), format))
	}
	for _, word := range e.misread {
		if strings.Contains(root, word) {
			warnings = append(warnings, fmt.Sprintf("%s misreads a video folder whose path contains %q; run it from within %s, with --video-folder %s", format, word, root, videoFolder))
		}
	}
	return warnings
}
