//go:build commercial

package shipped

const englishEmbeddings, englishLayers, englishHeads, englishMappings = "", "", "", ""
