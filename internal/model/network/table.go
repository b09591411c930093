package network

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// readTables finds the route tables, their routes and the subnets that they serve.
func (n *Network) readTables() {
	if n.tables != nil {
		return
	}
	n.tables = map[place]*table{}
	for _, v := range n.vpcs {
		n.addTablesOf(v)
	}
	for _, o := range n.config.Objects("aws_route_table") {
		n.tables[place{object: o}] = &table{name: o.Address(), at: o.Args, routes: n.inlineRoutes(o)}
	}
	for _, o := range n.config.Objects("aws_default_route_table") {
		n.adoptMainTable(o)
	}
	n.addSeparateRoutes()
	for _, o := range n.config.Objects("aws_main_route_table_association") {
		n.replaceMainTable(o)
	}
	n.associate()
}

func unknownTable() *table { return &table{routes: []route{unknownRoute}} }

// mainPlace is where the main table of a VPC is kept: under the attribute by which code refers to it.
func (v *VPC) mainPlace() place { return place{v.Object, "main_route_table_id"} }

func (n *Network) mainTable(v *VPC) *table {
	if v == nil {
		return unknownTable()
	}
	return n.tables[v.mainPlace()]
}

func (n *Network) addTablesOf(v *VPC) {
	main := &table{name: "the main route table of " + v.String(), at: v.Object.Args}
	if v.adopted() || v.module != nil && v.Object.Args.Get("default_route_table_routes").IsEmpty() != value.Yes {
		main = unknownTable()
	}
	n.tables[v.mainPlace()] = main
	for _, tier := range tiers {
		if subnets := v.tier(tier); len(subnets) > 0 {
			t := v.moduleTable(tier)
			n.tables[place{v.Object, tier + "_route_table_ids"}] = t
			for _, s := range subnets {
				s.tables, s.associated = []*table{t}, true
			}
		}
	}
}

func (n *Network) tablesAt(ref value.Ref) []*table {
	at := placeOf(ref)
	mains := []string{"main_route_table_id", "default_route_table_id", "vpc_main_route_table_id"}
	if v := n.vpcs[at.object]; v != nil && slices.Contains(mains, ref.Attr()) {
		at = v.mainPlace()
	}
	if t := n.tables[at]; t != nil {
		return []*table{t}
	}
	return nil
}

func (n *Network) inlineRoutes(o *eval.Object) []route {
	var routes []route
	for _, block := range o.Args.Blocks("route") {
		routes = append(routes, n.readRoute(block, value.Yes))
	}
	if o.Ignores("route") || o.Args.Get("propagating_vgws").IsEmpty() != value.Yes {
		routes = append(routes, unknownRoute)
	}
	return routes
}

func (n *Network) adoptMainTable(o *eval.Object) {
	tables, sure, _ := aim(o.Args.Get("default_route_table_id"), n.tablesAt)
	for _, t := range tables {
		if sure && o.Exists == value.Yes {
			t.name, t.at, t.routes = o.Address(), o.Args, n.inlineRoutes(o)
			n.tables[place{object: o}] = t
		} else {
			t.routes = append(t.routes, unknownRoute)
		}
	}
}

func (n *Network) addSeparateRoutes() {
	anyTable := false
	for _, o := range n.config.Objects("aws_route") {
		tables, sure, stray := aim(o.Args.Get("route_table_id"), n.tablesAt)
		r := n.readRoute(o.Args, o.Exists)
		anyTable = anyTable || stray && !Narrow(r.destination)
		for _, t := range tables {
			if !sure || t.several {
				r.exists = r.exists.And(value.Maybe)
			}
			t.routes = append(t.routes, r)
		}
	}
	if anyTable {
		for _, t := range n.tables {
			t.routes = append(t.routes, unknownRoute)
		}
	}
}

func (n *Network) replaceMainTable(association *eval.Object) {
	t := unknownTable()
	if tables, sure, _ := aim(association.Args.Get("route_table_id"), n.tablesAt); sure && association.Exists == value.Yes {
		t = tables[0]
	}
	if v := n.VPCOf(association.Args.Get("vpc_id")); v != nil {
		n.tables[v.mainPlace()] = t
	}
}

func (n *Network) associate() {
	anySubnet := false
	for _, o := range n.config.Objects("aws_route_table_association") {
		subnets, sure, stray := aim(o.Args.Get("subnet_id"), n.subnetsAt)
		anySubnet = anySubnet || stray
		tables, _, strayTable := aim(o.Args.Get("route_table_id"), n.tablesAt)
		if strayTable || len(tables) == 0 {
			tables = []*table{unknownTable()}
		}
		for _, s := range subnets {
			s.tables = append(slices.Clip(s.tables), tables...)
			s.associated = s.associated || sure && (o.Exists == value.Yes && s.Exists == value.Yes || inStep(o, s.Object))
		}
	}
	for _, s := range n.Subnets {
		if anySubnet && !s.associated {
			s.tables = append(s.tables, unknownTable())
		}
	}
}

// inStep reports whether a block has an instance for each one of another block, however many those are.
func inStep(o, other *eval.Object) bool {
	repeat := func(o *eval.Object) value.Value { return o.Args.Get("count").Or(o.Args.Get("for_each")) }
	own := repeat(o)
	if own.Unset() {
		return o.Module == other.Module && !other.Repeated()
	}
	over := own
	if own.Reason() == "length" {
		over = own.Inputs()[0]
	}
	return value.Same(own, repeat(other)) || (over.Reason() == "instances" || over.Reason() == "splat") && other.MentionedIn(over)
}
