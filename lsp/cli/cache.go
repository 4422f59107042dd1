package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tensaku/cache"
)

func cacheCommand(app *App) *cobra.Command {
	show := func(cmd *cobra.Command, _ []string) error {
		stats, err := cache.New(app.CachePath).Stats()
		if err != nil {
			return fmt.Errorf("%s: %w", app.CachePath, err)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "path:    %s\nentries: %d\nsize:    %.1f MB\n", app.CachePath, stats.Entries, float64(stats.Bytes)/1e6)
		return err
	}
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show or clear the cache of checked sentences",
		Long:  "The cache holds the model's numbers for checked sentences, and none of their words.\nClearing it loses no setting and no ignored finding.",
		Args:  cobra.NoArgs,
		RunE:  show,
	}
	cmd.AddCommand(
		&cobra.Command{Use: "show", Short: "Show where the cache is and how large", Args: cobra.NoArgs, RunE: show},
		&cobra.Command{Use: "clear", Short: "Empty the cache", Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cache.New(app.CachePath).Clear(); err != nil {
				return fmt.Errorf("%s: %w", app.CachePath, err)
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "Cleared", app.CachePath)
			return err
		}},
	)
	return cmd
}
