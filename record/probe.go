// Package record defines what the stages say to each other: a [Probe] is one question to a model,
// an [Answer] is its reply, and both are stored one JSON object a line.
package record

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

// Version is the format version of the records that this package writes, stored under "v".
const Version = 1

// Kind names the generator that built a probe, which decides how its group is scored.
type Kind string

// The kinds of probe.
const (
	QA          Kind = "qa"           // a question as its source asks it
	SR          Kind = "sr"           // a spatial question whose answer is an object
	Opposite    Kind = "opposite"     // a spatial question and its inverse, in one scene
	RandomScene Kind = "random-scene" // one question in two rooms
	Spatial     Kind = "spatial"      // a question made from the scene graph, in a verified pair
	Choices     Kind = "choices"      // one multiple-choice question, with its options in several orders
	Rephrase    Kind = "rephrase"     // one question in several wordings
	Dialogue    Kind = "dialogue"     // five turns about an edited scene and its original
	Exist       Kind = "exist"        // whether a class is in the scene
	Describe    Kind = "describe"     // a request to describe the scene
	Situated    Kind = "situated"     // one question from one standpoint, at each of its [Headings]
	Measure     Kind = "measure"      // a length or a distance, in two rooms where it differs widely
	Seen        Kind = "seen"         // one question about frames of a scan that show a class, and frames that do not
)

// Headings is the number of ways that one faces in a group of [Situated] probes, a quarter turn apart.
const Headings = 4

// Unanswerable is the answer to a question that takes for granted what is not in the scene.
const Unanswerable = "unanswerable"

// Role is a probe's part in its group.
type Role string

// The roles. A group has one original.
const (
	Original Role = "original"
	Variant  Role = "variant"
	Repeat   Role = "repeat" // the original, asked a second time unchanged
)

// Probe is one question to a model. The probes that share a Group are judged together.
// Reading a file gives Group, Kind and Role their defaults; code that builds a probe sets them itself.
type Probe struct {
	ID       string `json:"id"`
	Group    string `json:"group"`
	Kind     Kind   `json:"kind"`
	Role     Role   `json:"role"`
	SceneID  string `json:"scene_id,omitempty"`
	Room     string `json:"room,omitempty"` // set only where the room does not follow from SceneID
	Image    string `json:"image,omitempty"`
	Context  string `json:"context,omitempty"` // shown before the question: a situation or a hint
	Question string `json:"question"`
	// Choices are the options as shown, and Order holds each one's position in the source.
	Choices []string `json:"choices,omitempty"`
	Order   []int    `json:"order,omitempty"`
	// Answers lists every correct answer, and is empty where the truth is not known.
	// With Choices it holds the right option's text.
	Answers []string `json:"answers,omitempty"`
	Turn    int      `json:"turn,omitempty"` // from 1, in a dialogue
	// Objects are the ids, in this scene, of the objects that the question is about.
	// ObjectNames holds their labels, where the source gives them.
	Objects     []int             `json:"objects,omitempty"`
	ObjectNames []string          `json:"object_names,omitempty"`
	Facts       []scene.Fact      `json:"facts,omitempty"`
	SourceID    string            `json:"source_id,omitempty"` // the id of the question it was built from
	Tags        map[string]string `json:"tags,omitempty"`
	// Chains names each place that a grounding text has in chains from fine to coarse, as Beacon3D's ids do.
	Chains []string `json:"chains,omitempty"`
	// Form is the form of answer, where the probe states one. [Forms] gives every probe's.
	Form Form `json:"form,omitempty"`
	// Unit is that of a number's truth: a length such as "m" or "cm", or an area such as "m2". A count has none.
	Unit string `json:"unit,omitempty"`
	// Benchmark names the benchmark that the question came from, such as "sqa3d".
	Benchmark string `json:"benchmark,omitempty"`
	// Viewpoint is where the question is asked from. It is nil unless that is known in the aligned frame.
	Viewpoint *Viewpoint `json:"viewpoint,omitempty"`
	// Frames names the frames of the scan that a model is shown, in order. It is empty where any may be.
	Frames []string `json:"frames,omitempty"`
	// Clip names the folder of frames that were drawn or painted for the probe. They stand in for the scan's own.
	Clip string `json:"clip,omitempty"`
	// SourcePose is the standpoint as SQA3D gives it, in a frame of its own.
	SourcePose *Pose `json:"source_pose,omitempty"`
	// Seed is the seed that the probe was drawn with. It is nil where nothing was left to chance.
	Seed *uint64 `json:"seed,omitempty"`
}

// RoomID returns the unit within which answers are not independent: the probe's room, else its
// image, else its group.
func (p *Probe) RoomID() string {
	return cmp.Or(p.Room, scene.RoomOf(p.SceneID), p.Image, p.Group, p.ID)
}

// FramesOf returns the name under which the probe's frames are kept: its clip, else its scene.
func (p *Probe) FramesOf() string { return cmp.Or(p.Clip, p.SceneID) }

// letters is the most choices that a probe may have.
const letters = 26

// Prompt returns the probe as one text: its context, its question, and its choices, lettered from A
// and followed by the instruction to answer with a letter. For a plain question it is the question.
func (p *Probe) Prompt() string {
	if p.Context == "" && len(p.Choices) == 0 {
		return p.Question
	}
	var out strings.Builder
	if p.Context != "" {
		out.WriteString(p.Context + "\n")
	}
	out.WriteString(p.Question)
	for i, choice := range p.Choices {
		out.WriteString("\n" + string(rune('A'+i)) + ". " + choice)
	}
	if len(p.Choices) > 0 {
		out.WriteString("\nAnswer with the letter of the right option.")
	}
	return out.String()
}

var ownInstruction = regexp.MustCompile(`(?i)(^|[.?!]\s+)(please )?(answer|reply|respond|describe)\b`)

// TakesInstruction reports whether a prompt may add an instruction to answer briefly. It may not where the probe
// has choices, asks for a description or a box, or says itself how to answer.
func (p *Probe) TakesInstruction() bool {
	return len(p.Choices) == 0 && p.Kind != Describe && p.Form != DescriptionForm && !p.Locates() &&
		!ownInstruction.MatchString(strings.TrimSpace(p.Question))
}
