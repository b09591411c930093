VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
GOBUILD := CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"

GOLANGCI_LINT_VERSION := v2.12.2
GOLANGCI_LINT ?= .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: cli test integration lint generate

# The command line, as bin/ekscheck.
cli:
	$(GOBUILD) -o bin/ ./cmd/ekscheck

# Needs only Go and git.
test:
	go test ./...

# Also needs the programs that .ci/run installs.
integration:
	go test -tags integration -timeout 30m ./...

lint: $(GOLANGCI_LINT)
	@unformatted=$$(gofmt -l $$(go list -f '{{.Dir}}' ./...) | sort -u); \
		test -z "$$unformatted" || { echo "not in gofmt form:"; echo "$$unformatted"; exit 1; }
	$(GOLANGCI_LINT) run ./...
	go vet -tags integration ./...

generate:
	go generate ./...

.tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint:
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
