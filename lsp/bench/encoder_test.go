package bench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tensaku/model/shipped"
)

// onnxRuntime returns a function that gives the seconds that the peer takes over some sentences, or nil if it is not installed.
func onnxRuntime(b *testing.B) func(sentences []string) float64 {
	if exec.Command("python3", "-c", "import torch, onnx, onnxruntime, transformers").Run() != nil {
		return nil
	}
	peer := exec.Command("python3", "onnx_peer.py", "distilbert/distilroberta-base", fmt.Sprint(runtime.GOMAXPROCS(0)))
	var messages strings.Builder
	peer.Stderr = &messages
	in, err := peer.StdinPipe()
	must(b, err)
	out, err := peer.StdoutPipe()
	must(b, err)
	must(b, peer.Start())
	b.Cleanup(func() { _, _ = in.Close(), peer.Wait() })
	replies := bufio.NewReader(out)
	return func(sentences []string) (seconds float64) {
		must(b, json.NewEncoder(in).Encode(sentences))
		if _, err := fmt.Fscanln(replies, &seconds); err != nil {
			b.Fatal(peer.Wait(), messages.String())
		}
		return seconds
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkEncoder times sentences one by one and in bulk. It takes turns with ONNX Runtime, so that both meet the same machine.
func BenchmarkEncoder(b *testing.B) {
	detector, err := shipped.Detector()
	must(b, err)
	own := func(sentences []string) float64 {
		start := time.Now()
		detector.Analyze(sentences)
		return time.Since(start).Seconds()
	}
	text := sentences(b, 10_000)
	words := float64(len(strings.Fields(paragraphs(text))))
	for b.Loop() {
		engines := []func([]string) float64{own}
		if peer := onnxRuntime(b); peer != nil {
			engines = append(engines, peer)
		}
		const rounds = 5
		one, bulk := make([][]float64, len(engines)), make([][]float64, len(engines))
		for some := range slices.Chunk(text, len(text)/rounds+1) {
			for i, engine := range engines {
				bulk[i] = append(bulk[i], engine(text))
				for _, sentence := range some {
					one[i] = append(one[i], engine([]string{sentence}))
				}
			}
		}
		for i, name := range []string{"tensaku", "onnx"}[:len(engines)] {
			b.ReportMetric(1000*median(one[i]), name+"-one-ms")
			b.ReportMetric(words/median(bulk[i]), name+"-words/s")
		}
	}
	b.ReportMetric(0, "ns/op")
}
