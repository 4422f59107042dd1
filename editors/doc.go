// Package editors holds the tests that drive the built program from real
// editors. The plugins and set-ups that they try are in its subfolders.
package editors
