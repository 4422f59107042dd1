// Command tensaku-train trains and measures tensaku's models.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{
		Use:           "tensaku-train",
		Short:         "Train and measure tensaku's models",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		englishCommand(),
		lemmasCommand(),
		framesCommand(),
		retrievalCommand(),
		praiseCommand(),
		rewritesCommand(),
		translatorCommand(),
		bleuCommand(),
		commentsCommand(),
		judgeCommand(),
		plotCommand(),
		graderCommand(),
	)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal has asked for a checkpoint, a second one kills.
	context.AfterFunc(ctx, stop)
	err := root.ExecuteContext(ctx)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; with a checkpoint, the same command resumes")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "tensaku-train:", err)
		os.Exit(2)
	}
}
