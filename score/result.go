package score

// resultVersion is the format version of a [Result], stored under "v".
const resultVersion = 1

// Result is every metric that fits one run of a model on a probe set.
type Result struct {
	V int `json:"v"` // the format version
	// Signature says how the numbers were computed. Two results with the same one are comparable.
	Signature string  `json:"signature"`
	Model     string  `json:"model,omitempty"` // as the answers name it
	Counts    Counts  `json:"counts"`
	Reading   Reading `json:"reading,omitzero"` // absent from the results of earlier releases
	Judgement
	Metrics Metrics `json:"metrics"`
	// By breaks the metrics down by each tag's values, and by turn: By["type"]["color"].
	By       map[string]map[string]Metrics `json:"by"`
	Warnings []string                      `json:"warnings"`
	// Sets holds, for a file of several sets, the result that each would have alone. Their metrics are in By["set"] too.
	// The metrics above then pool all sets, and lack those that only a set's benchmark defines.
	Sets map[string]*Result `json:"sets,omitempty"`
	// Inconsistent lists the questions on which a model most often changed its answer with the order
	// of the choices or the wording.
	Inconsistent []Inconsistency `json:"inconsistent,omitempty"`

	run       *run
	described []Descriptor // of the metrics that it has
}
