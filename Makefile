# `make build`, `make install` and `make test` need only Go. docs/install.md describes the rest.

VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' editors/vscode/package.json)
PREFIX ?= $(HOME)/.local
DIST ?= dist
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

# EDITION=commercial leaves out the weights that may not be used commercially.
EDITION ?=
ifneq ($(filter-out commercial,$(EDITION)),)
$(error EDITION must be empty or "commercial", not "$(EDITION)")
endif

export CGO_ENABLED := 0
TAGS := $(if $(EDITION),-tags $(EDITION))
STAMP := -X main.version=$(VERSION)
NAME := tensaku$(if $(EDITION),-$(EDITION))
EXE := $(shell go env GOEXE)
NODE_MODULES := editors/vscode/node_modules/.package-lock.json

system = $(word 1,$(subst -, ,$1))
processor = $(word 2,$(subst -, ,$1))
binary = $(DIST)/$(NAME)-$1$(if $(filter windows-%,$1),.exe)
vscode_target = $(subst windows,win32,$(subst amd64,x64,$1))
DIST_TARGETS := $(PLATFORMS:%=dist-%)
VSIX_TARGETS := $(PLATFORMS:%=vsix-%)

.PHONY: build program install uninstall test test-arm64 bench lint lint-go lint-typescript lint-lua lint-python lint-scripts \
	dist notices launchers vsix release train train-folders train-english train-japanese clean $(DIST_TARGETS) $(VSIX_TARGETS)

build: program
	go build -o bin/ ./trainer/cmd/tensaku-train

program:
	go build $(TAGS) -ldflags '$(STAMP)' -o bin/ ./lsp/cmd/tensaku

install: program
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/tensaku$(EXE) "$(DESTDIR)$(PREFIX)/bin/"
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo "Add $(PREFIX)/bin to your PATH.";; esac

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/tensaku$(EXE)"

# Go's test cache cannot see what the editors read, so it is not used.
test:
	go test -count=1 ./...

test-arm64:
	GOARCH=arm64 go test -exec qemu-aarch64 ./model/kernel/...

# Peers are timed where they are installed: harper-ls on the PATH, and PyTorch and ONNX Runtime in python3.
bench: program
	go test -p 1 -timeout 1h -run '^$$' -bench . ./...
	if python3 -c 'import torch' 2>/dev/null; then python3 trainer/eval/lstm_peer.py; fi

lint: lint-go lint-typescript lint-lua lint-python lint-scripts

lint-go:
	golangci-lint run

lint-typescript: $(NODE_MODULES)
	cd editors/vscode && npm run --silent lint
	cd lsp/classroom/report && ../../../editors/vscode/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --target es2022 --skipLibCheck report.js

lint-lua:
	VIMRUNTIME="$$(nvim --clean --headless -c 'lua io.write(vim.env.VIMRUNTIME)' -c quit)" \
		lua-language-server --check editors --checklevel Information

# PyTorch is too large to install for a type check, so its types are unknown here.
lint-python:
	git ls-files -z '*.py' | xargs -0 -r mypy --strict --ignore-missing-imports --allow-subclassing-any \
		--no-warn-return-any --cache-dir /dev/null

lint-scripts:
	shellcheck .ci/run editors/vscode/package.sh trainer/corpus/go-comments.sh
	actionlint

$(NODE_MODULES): editors/vscode/package-lock.json
	cd editors/vscode && npm ci --ignore-scripts --no-audit --no-fund

dist: $(DIST_TARGETS) notices launchers

$(DIST_TARGETS): dist-%:
	GOOS=$(call system,$*) GOARCH=$(call processor,$*) \
		go build $(TAGS) -trimpath -ldflags '-s -w $(STAMP)' -o "$(call binary,$*)" ./lsp/cmd/tensaku

# The licence of tensaku, and of every module that any platform's program links.
notices:
	mkdir -p "$(DIST)"
	{ echo "Go $$(go env GOROOT)"; for system in linux darwin windows; do \
		GOOS=$$system go list -deps -f '{{with .Module}}{{.Path}} {{.Dir}}{{end}}' ./lsp/cmd/tensaku; \
	done; } | sort -u | while read -r module folder; do \
		find "$$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
			-exec printf '\n======== %s\n\n' "$$module" \; -exec cat {} \; ; \
	done > "$(DIST)/LICENSES.txt"

# What teachers drop files on. They are archived, since a download loses the right to execute.
launchers:
	mkdir -p "$(DIST)"
	tar -czf "$(DIST)/tensaku-launchers.tar.gz" -C lsp/classroom/launchers tensaku.command tensaku.desktop

vsix: $(VSIX_TARGETS)

$(VSIX_TARGETS): vsix-%: dist-% notices $(NODE_MODULES)
	editors/vscode/package.sh "$(call binary,$*)" "$(DIST)/LICENSES.txt" $(call vscode_target,$*) "$(DIST)/$(NAME)-$*.vsix"

# Every file of a release, in both editions.
release:
	$(MAKE) dist vsix EDITION=
	$(MAKE) vsix EDITION=commercial
	cd "$(DIST)" && shasum -a 256 tensaku-* > SHA256SUMS

# Each step is compiled afresh, since it embeds what the steps before it wrote.
TRAINER := go run ./trainer/cmd/tensaku-train
TREEBANK = --treebank "$(DATA)/english/ud-ewt.conllu.gz"
NATIVE = --native "$(DATA)/english/oanc.txt.gz,$(DATA)/english/tatoeba.txt.gz"
learner = --learner "$(DATA)/learner/wi/A.train.$1.gz,$(DATA)/learner/wi/B.train.$1.gz,$(DATA)/learner/wi/C.train.$1.gz,$(DATA)/learner/fce/train.jsonl.gz"
DETECTOR = $(TRAINER) english $(NATIVE) $(TREEBANK) $(call learner,m2) --calibration "$(DATA)/learner/fce/dev.jsonl.gz" --threads 1

train: train-english train-japanese

train-folders:
	@test -d "$(DATA)" -a -n "$(WORK)" || { echo "Usage: make train DATA=CORPORA WORK=SCRATCH. See docs/training.md." >&2; exit 2; }
	mkdir -p "$(WORK)"

train-english: train-folders
	$(TRAINER) frames $(TREEBANK) "$(DATA)/english/oanc.txt.gz" "$(DATA)/english/tatoeba.txt.gz"
	trainer/corpus/go-comments.sh "$$(go env GOROOT)/src/" > "$(WORK)/go-comments.txt"
	$(DETECTOR) --work "$(WORK)/teacher" --out "$(WORK)/teacher.tsk" --base FacebookAI/roberta-base --minutes 10 --passes 2 --rate 5e-5 --blend 0.1
	$(DETECTOR) --work "$(WORK)/whole" --out "$(WORK)/whole.tsk"
	$(DETECTOR) --work "$(WORK)/pruned" --out "$(WORK)/pruned.tsk" --from "$(WORK)/whole/float32.tsk" --inner 1664 --minutes 0 --passes 0
	$(DETECTOR) --work "$(WORK)/student" --out model/shipped --from "$(WORK)/pruned/float32.tsk" --teacher "$(WORK)/teacher.tsk" \
		--mine "$(DATA)/english/oanc.txt.gz,$(WORK)/go-comments.txt" --mine-words 220000 --minutes 46 --passes 1.2 --blend 0.15
	$(TRAINER) retrieval $(NATIVE) $(call learner,jsonl)

train-japanese: train-folders
	$(TRAINER) rewrites "$(DATA)/parallel" "$(DATA)/japanese/sudachi-synonyms.csv.gz"
	$(TRAINER) translator "$(DATA)/parallel" --checkpoint "$(WORK)/translator.checkpoint" --minutes 160 --dropout 0.12
	$(TRAINER) judge "$(DATA)/parallel"
	$(TRAINER) grader "$(DATA)/parallel"

clean:
	rm -rf bin dist editors/vscode/out
