package cli

import (
	"github.com/spf13/cobra"

	"tensaku/cache"
	"tensaku/lsp/server"
	"tensaku/model/feedback"
	"tensaku/model/shipped"
)

func serveCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
	}
	flags, model := addModelFlags(cmd)
	cmd.Flags().Bool("stdio", true, "accepted for the editors that pass it")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkFlags(flags); err != nil {
			return err
		}
		return server.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), server.Config{
			Version:   app.Version,
			Checker:   func() (feedback.Checker, error) { return app.Checker(*model) },
			Explainer: shipped.Usage(),
			Rephraser: func() (server.Rephraser, error) { return shipped.Paraphraser() },
			Cache:     cache.New(app.CachePath),
			Settings:  app.settings(),
			Flags:     flags,
			Log:       cmd.ErrOrStderr(),
		})
	}
	return cmd
}
