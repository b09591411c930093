VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
GOBUILD = CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"
PLATFORMS ?= linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_arm64

.PHONY: cli demo build deploy test integration lint bench generate dist facts

# The command line, as bin/ekscheck.
cli:
	$(GOBUILD) -o bin/ ./cmd/ekscheck

# A pull request through the App, with no account or network.
demo:
	@go run ./cmd/ekscheck demo

# The Lambda binary that template.yaml deploys.
build:
	GOOS=linux GOARCH=arm64 $(GOBUILD) -tags lambda.norpc -o build/lambda/bootstrap ./lambda

# Needs the AWS SAM CLI. SAMFLAGS takes its options, such as --parameter-overrides.
deploy: build
	sam deploy --template-file template.yaml --config-file $(abspath deploy/samconfig.toml) $(SAMFLAGS)

# Needs only Go and git.
test:
	go test ./...

# This and lint need the programs that .ci/run installs.
integration:
	go test -tags integration -timeout 30m -count 1 -v ./integration/...

lint:
	@unformatted=$$(git ls-files -z '*.go' | xargs -0 gofmt -l); \
		test -z "$$unformatted" || { echo "not in gofmt form:"; echo "$$unformatted"; exit 1; }
	golangci-lint run ./...
	go vet -tags integration ./...

# Times a check of FOLDER beside a plain parse of its files, on one processor.
bench:
	go test ./checks -run '^$$' -bench 'Folder|Scaling' -benchtime 25x -cpu 1 -folder $(abspath $(or $(FOLDER),examples))

# Rewrites the generated parts of the rules' cases and pages, the index of rules and the embedded copies.
generate:
	go test $(addprefix ./,$(dir $(wildcard rules/*/testdata))) -update
	go run ./internal/catalog/index >docs/rules.md
	cp deploy/manifest.json internal/appsetup/
	rm -rf internal/demo/examples && cp -R examples internal/demo/

# An archive with a static binary for each platform, and the Lambda zip, in dist/. Needs tar and zip.
dist: $(PLATFORMS:%=dist-%) build
	mkdir -p dist
	zip -qj dist/ekscheck_$(VERSION)_lambda_arm64.zip build/lambda/bootstrap

dist-%: NAME = ekscheck_$(VERSION)_$*
dist-%:
	rm -rf dist/$(NAME)*
	GOOS=$(word 1,$(subst _, ,$*)) GOARCH=$(word 2,$(subst _, ,$*)) $(GOBUILD) -o dist/$(NAME)/ ./cmd/ekscheck
	cp LICENSE dist/$(NAME)/
	cd dist && $(if $(filter windows_%,$*),zip -qr $(NAME).zip,tar -czf $(NAME).tar.gz) $(NAME) && rm -r $(NAME)

# Regenerates the registry module facts from fresh clones; see docs/facts.md.
facts:
	@set -e; clones=$$(mktemp -d); trap 'rm -rf "$$clones"' EXIT; \
		for package in $$(sed -n 's/^- package: //p' internal/facts/generate/sources.yaml); do \
			name=$${package%/aws}; \
			git clone --quiet --bare "https://github.com/$${name%/*}/terraform-aws-$${name#*/}" "$$clones/$$name"; \
			set -- "$$@" "$$package=$$clones/$$name"; \
		done; \
		go run ./internal/facts/generate "$$@"
	go test ./internal/facts/...
