package shipped

import "tensaku/model/frames"

// Frames returns the counts of case frames in native text.
func Frames() frames.Table {
	// The package's tests parse the file.
	native, _ := frames.Parse(nativeFrames)
	return native
}
