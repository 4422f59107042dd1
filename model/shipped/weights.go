//go:build !commercial

package shipped

import _ "embed"

var (
	//go:embed english-embeddings.tsk
	englishEmbeddings string
	//go:embed english-layers.tsk
	englishLayers string
	//go:embed english-heads.tsk
	englishHeads string
	//go:embed mappings.tsk
	englishMappings string
)
