package facts

// ChartsOfGroup gives, for an API group, the charts that bring its custom resource definitions.
var ChartsOfGroup = lazy[map[string][]string]("crd-groups")
