package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"tensaku/trainer/corpus"
)

func plotCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "plot FIGURES IMAGE",
		Short: "Draw accuracy against speed",
		Long:  "Draw accuracy against speed in an .svg, .png or .pdf file.\nEach line of FIGURES has F0.5, words a second and a name. A speed of 0 is unknown, and draws a level line.",
		Args:  cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			p := plot.New()
			p.X.Label.Text, p.Y.Label.Text = "words a second, on two cores", "F0.5 on learners' preposition errors"
			var named plotter.XYLabels
			var measured plotter.XYs
			err := corpus.Lines(args[0], func(line string) error {
				fields := strings.Fields(line)
				if len(fields) == 0 {
					return nil
				}
				var point plotter.XY
				if _, err := fmt.Sscan(line, &point.Y, &point.X); err != nil {
					return fmt.Errorf("want two numbers and a name: %w", err)
				}
				named.XYs, named.Labels = append(named.XYs, point), append(named.Labels, "  "+strings.Join(fields[2:], " "))
				if point.X > 0 {
					measured = append(measured, point)
					return nil
				}
				level := plotter.NewFunction(func(float64) float64 { return point.Y })
				level.Dashes, level.Width = plotutil.Dashes(2), vg.Points(0.5)
				p.Add(level)
				return nil
			})
			if err != nil {
				return err
			}
			labels, err := plotter.NewLabels(named)
			if err != nil {
				return err
			}
			if err := plotutil.AddScatters(p, measured); err != nil {
				return err
			}
			p.Add(labels)
			p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1.15*p.X.Max, 0, 1.1*p.Y.Max
			return p.Save(18*vg.Centimeter, 11*vg.Centimeter, args[1])
		},
	}
}
