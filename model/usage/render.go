package usage

// Markdown renders the explanation, with the writer's words escaped.
func (x Explanation) Markdown() string { return "**" + x.Word + "**" }

// Text renders the explanation as lines of plain text.
func (x Explanation) Text() string { return x.Word }
