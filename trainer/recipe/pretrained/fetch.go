// Package pretrained turns a RoBERTa masked language model from Hugging Face into the start of a detector.
package pretrained

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

var files = []string{"config.json", "vocab.json", "merges.txt", "model.safetensors"}

// Fetch returns a folder with the model's files: name itself if it is one, or else a download kept under cache.
// HF_ENDPOINT names another hub.
func Fetch(ctx context.Context, name, cache string, progress io.Writer) (string, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return name, nil
	}
	if !filepath.IsLocal(name) || strings.Count(name, "/") > 1 {
		return "", fmt.Errorf("%s is neither a folder nor a model's name", name)
	}
	folder, hub := filepath.Join(cache, name), cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	for _, file := range files {
		path := filepath.Join(folder, file)
		if _, err := os.Stat(path); err == nil {
			continue
		}
		_, _ = fmt.Fprintf(progress, "downloading %s of %s\n", file, name)
		if err := download(ctx, hub+"/"+name+"/resolve/main/"+file, path); err != nil {
			return "", fmt.Errorf("cannot download %s of %s: %w", file, name, err)
		}
	}
	return folder, nil
}

// download leaves a file at path only if it is whole.
func download(ctx context.Context, url, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // only read from
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	file, err := os.Create(path + ".partial")
	if err != nil {
		return err
	}
	_, err = io.Copy(file, response.Body)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}
