// Package shipped embeds the default models. Each is read on first use, and its weights stay in the binary's pages.
//
// The build tag "commercial" leaves out the English weights, whose training data forbids commercial use.
package shipped
