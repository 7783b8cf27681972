package ptb

import "regexp"

// The abbreviations are those that the reference knew among all strings of up
// to four letters and some thousands of longer words. The other lists come from
// smaller searches. Any list may lack a rare word.
const (
	// titles keep their period.
	titles = `a\.k\.a|adj|adm|adv|alex|assoc|asst|atty|attys|ave|brig|capt|cf|cie|cmdr|col|comdr|cpl|dept|det|dr|drs|` +
		`elec|ens|ft|gen|gov|govs|hon|insp|invt|jos|lieut|lt|maj|messrs|mlle|mme|mr|mrs|ms|msgr|mt|natl|pfc|ph|` +
		`pres|prof|profs|pvt|rep|reps|rev|sen|sens|sfc|sgt|spc|st|ste|supt|supts|treas|vs|wm`

	// closers keep their period too, and split from a single letter after it.
	closers = `al|ala|apr|ariz|assn|aug|bancorp|bhd|bldg|blvd|bros|calif|co|colo|conn|corp|cos|ct|dak|dec|ed\.d|esq|` +
		`est|etc|ext|feb|fla|fri|ga|inc|ind|intl|jan|jr|jul|jun|kan|kans|ky|ltd|mar|md|mich|minn|mo|mon|mont|neb|` +
		`nev|nov|oct|okla|penn|ph\.d|plc|rd|rt|sep|sept|seq|sq|sr|sys|tel|tenn|thu|thurs|tue|tues|univ|va|vt|wed|` +
		`wis|wisc|wyo`

	// capitalClosers are closers only with a capital, being ordinary words otherwise.
	capitalClosers = `Ark|Az|Del|Ill|La|Mass|Miss|Ore|Pa|Tex|Wash`

	// lowerTitles and lowerClosers do not count in capitals.
	lowerTitles  = `mfg|mtg`
	lowerClosers = `ppte|pptes|ppty|pptys|pte|ptes|pty|ptys`

	// numberLabels keep their period before a digit.
	numberLabels = `art|ca|fig|figs|no|nos|op|pp|prop`

	// sentenceOpeners take the period from a single letter before them.
	sentenceOpeners = `A|About|According|Additionally|After|An|As|At|But|Earlier|He|Her|Here|However|If|In|It|Last|` +
		`Many|More|Mr\.|Ms\.|Now|Once|One|Other|Our|She|Since|So|Some|Such|That|The|Their|Then|There|These|They|` +
		`This|We|What|When|While|Yet|You`

	extensions = `bat|bmp|c|cgi|class|cpp|dll|docx?|exe|gif|gz|h|html?|jar|java|jpe?g|mov|mp3|pdf|php|pl|png|ppt|ps|py|` +
		`sql|tar|txt|wav|x|xml|zip`
)

// exactly returns a pattern for the words of a list in any case, except that the given
// letters must be as listed.
func exactly(letters, list string) string {
	return "(?i:" + regexp.MustCompile("["+letters+"]").ReplaceAllString(list, "(?-i:$0)") + ")"
}

const upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
