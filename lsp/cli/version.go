package cli

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/model/kernel"
)

// addVersion defines --version and the command of that name. Models are only read when one of them is used.
func addVersion(root *cobra.Command, app *App) {
	const usage = "show the version, the kernels in use and each model's terms"
	show := func(cmd *cobra.Command, _ []string) error {
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "tensaku %s (%s/%s)\nkernels: %s\ncode: Apache-2.0\n%s\n",
			app.Version, runtime.GOOS, runtime.GOARCH, kernel.Name(), strings.Join(app.Terms(), "\n"))
		return err
	}
	wanted := root.Flags().Bool("version", false, usage)
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if *wanted {
			return show(cmd, args)
		}
		return cmd.Help()
	}
	root.AddCommand(&cobra.Command{Use: "version", Short: "S" + usage[1:], Args: cobra.NoArgs, RunE: show})
}
