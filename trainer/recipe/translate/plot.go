package translate

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
)

// PlotCurves draws BLEU against α. The path's extension, such as .svg or .png, chooses the format.
func PlotCurves(path string, curves ...Curve) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = "English → Japanese with a perturbed encoder state", "α", "BLEU"
	p.Y.Min = 0
	p.Add(plotter.NewGrid())
	var lines []any
	for _, c := range curves {
		points := make(plotter.XYs, len(c.Points))
		for i, point := range c.Points {
			points[i] = plotter.XY{X: float64(point.Alpha), Y: point.BLEU}
		}
		lines = append(lines, c.Operation.String(), points)
	}
	if err := plotutil.AddLinePoints(p, lines...); err != nil {
		return err
	}
	return p.Save(16*vg.Centimeter, 10*vg.Centimeter, path)
}
