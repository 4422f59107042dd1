package sheet

import (
	"fmt"

	"tensaku/model/locale"
)

// Error is a fault in a file that a teacher can mend, worded in each language.
type Error struct {
	Path string
	// Row is 0 when the fault is not in one row.
	Row    int
	Reason locale.Text
}

// Errorf returns an *Error whose two wordings are formatted with the same arguments.
func Errorf(path string, row int, english, japanese string, args ...any) error {
	return &Error{path, row, locale.Text{En: fmt.Sprintf(english, args...), Ja: fmt.Sprintf(japanese, args...)}}
}

func (e *Error) Error() string { return e.In(locale.English) }

// In returns the message, with its file and row, in the given language.
func (e *Error) In(language locale.Language) string {
	if e.Row == 0 {
		return e.Path + ": " + e.Reason.In(language)
	}
	format := locale.Text{En: "%s: row %d: %s", Ja: "%s: %d 行目: %s"}.In(language)
	return fmt.Sprintf(format, e.Path, e.Row, e.Reason.In(language))
}
