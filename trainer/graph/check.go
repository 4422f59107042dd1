package graph

import (
	"fmt"
	"math"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// CheckGradients compares the tape's loss with inference's, and its gradients with central differences.
// It tries up to 24 elements of each parameter, so it suits small networks without dropout.
func CheckGradients(parameters []nn.Parameter, network func(ops nn.Ops) *nn.Tensor) error {
	tape := NewTape(parameters, 1, 0)
	tape.Precision = kernel.Float32
	loss, gradients, err := tape.Gradients(network)
	if err != nil {
		return err
	}
	var eager nn.Eager
	infer := func() float64 {
		eager.Reset()
		return float64(network(&eager).Data[0])
	}
	if inferred := infer(); inferred != float64(loss) {
		return fmt.Errorf("training's loss is %v, but inference's is %v", loss, inferred)
	}
	const nudge, tries = 5e-3, 24
	for i, p := range parameters {
		if gradients[i] == nil {
			return fmt.Errorf("%s has no gradient", p.Name)
		}
		for j := 0; j < len(p.Data); j += len(p.Data)/tries + 1 {
			value := p.Data[j]
			p.Data[j] = value + nudge
			above := infer()
			p.Data[j] = value - nudge
			slope := (above - infer()) / (2 * nudge)
			p.Data[j] = value
			if math.Abs(slope-float64(gradients[i][j])) > 0.02*math.Abs(slope)+2e-4*(1+math.Abs(float64(loss))) {
				return fmt.Errorf("%s[%d] has gradient %v, but the loss changes by %v", p.Name, j, gradients[i][j], slope)
			}
		}
	}
	return nil
}
