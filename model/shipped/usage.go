package shipped

import "tensaku/model/usage"

// Usage returns the explainer for the shipped English model.
func Usage() *usage.Explainer { return &usage.Explainer{} }
