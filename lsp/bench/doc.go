// Package bench times the built program from outside, through its commands and its server, beside the peers that are installed.
//
// It has only benchmarks, which `make bench` runs. English comes from the file in TENSAKU_BENCH_TEXT, or else from
// Newton's Opticks, which Go ships.
package bench
