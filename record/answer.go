package record

import (
	"errors"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Answer is a model's raw reply to the probe with the same ID. A user's own file needs only ID and
// Answer. Among several for one probe, the first that is not an error counts.
type Answer struct {
	ID     string `json:"id"`
	Answer string `json:"answer"`
	Error  string `json:"error,omitempty"` // why the call failed; there is then no answer
	// Refusal is set where the server said that the model declined: its words, or the reason of its
	// content filter. Answer is then no answer to the question, whatever it reads like.
	Refusal string `json:"refusal,omitempty"`
	// Ranked holds a classifier's best answers, for em_at_10. The first is Answer.
	Ranked []string `json:"ranked,omitempty"`
	// Box says where the object of a caption is: in numbers, or by a proposal's id, as a reply for a box would.
	Box string `json:"box,omitempty"`
	// Related holds the questions that the model wrote before it answered, under Q-Probing.
	Related []string `json:"related_questions,omitempty"`
	// Mark is a judge's mark from 1 to 5, or 0 where there is none. Judge says who gave it.
	Mark  int    `json:"judge_mark,omitempty"`
	Judge string `json:"judge,omitempty"`
	// Grounded says whether the model found the object that the probe is about, where another's file tells. It is not stored.
	Grounded *bool `json:"-"`

	Model      string `json:"model,omitempty"`
	ProbesHash string `json:"probes_hash,omitempty"` // the [Hash] of the whole probe set
	Inputs     string `json:"inputs,omitempty"`      // a digest of the scan and the picture that the model was shown
	Shard      string `json:"shard,omitempty"`       // "I/N"
	Finish     string `json:"finish,omitempty"`      // why the reply ended: "stop", or "length" if cut off
	// Adjusted says how the server made the request differ from the run's settings, as in "temperature left out".
	Adjusted string `json:"adjusted,omitempty"`
}

// MarshalJSON writes the answer with its format version, and with either "answer" or "error".
func (a Answer) MarshalJSON() ([]byte, error) {
	type plain Answer
	out := struct {
		V      int     `json:"v"`
		ID     string  `json:"id"`
		Answer *string `json:"answer,omitempty"`
		plain
	}{V: Version, ID: a.ID, plain: plain(a)}
	if a.Error == "" {
		out.Answer = &a.Answer
	}
	return fileio.Marshal(out)
}

// UnmarshalJSON reads an answer. A number becomes its text, and null is the empty reply.
func (a *Answer) UnmarshalJSON(data []byte) error {
	r := fileio.NewRecord(0, gjson.ParseBytes(data))
	if err := checkVersion(&r); err != nil {
		return err
	}
	reply := r.Get("answer")
	if reply.IsArray() && len(reply.Array()) <= 1 { // a batch of one, as decoders return it
		reply = reply.Get("0")
	}
	*a = Answer{
		ID: r.ID("id"), Answer: fileio.Text(reply), Ranked: r.Texts("ranked"), Model: r.Text("model"),
		Inputs: r.ID("inputs"), Box: r.Text("box"),
		ProbesHash: r.ID("probes_hash"), Shard: r.ID("shard"), Finish: r.ID("finish"), Related: r.Texts("related_questions"),
		Error: reason(r.Get("error")), Refusal: reason(r.Get("refusal")), Adjusted: fileio.Text(r.Get("adjusted")),
	}
	var err error
	if a.Mark, err = r.Mark("judge_mark"); a.Mark != 0 {
		a.Judge = r.ID("judge")
	}
	switch {
	case err != nil:
		return err
	case a.ID == "":
		return errors.New(`the answer has no "id"`)
	case reply.Type == gjson.JSON:
		return errors.New(`"answer" is a list or an object, not a text`)
	case a.Error == "" && a.Refusal == "" && !r.Has("answer"):
		return errors.New(`the record has neither "answer" nor "error"`)
	}
	return nil
}

// reason reads a field that says why something went wrong, in which false and 0 say that nothing did.
func reason(field gjson.Result) string {
	if field.Type == gjson.False || field.Type == gjson.Number && field.Num == 0 {
		return ""
	}
	return fileio.Text(field)
}
