package funcs

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ekscheck/ekscheck/internal/value"
)

var (
	text    = value.StringType
	number  = value.NumberType
	boolean = value.BoolType
	list    = &value.Type{Kind: value.List}
	set     = &value.Type{Kind: value.Set}
	mapping = &value.Type{Kind: value.Map}
	texts   = &value.Type{Kind: value.List, Element: text}
)

var builtins = sync.OnceValue(func() map[string]function {
	toHex, toBase64 := hex.EncodeToString, base64.StdEncoding.EncodeToString
	return map[string]function{
		// Numbers.
		"abs":      {"n", number, library(stdlib.AbsoluteFunc)},
		"ceil":     {"n", number, library(stdlib.CeilFunc)},
		"floor":    {"n", number, library(stdlib.FloorFunc)},
		"log":      {"nn", number, library(stdlib.LogFunc)},
		"max":      {"nn*", number, library(stdlib.MaxFunc)},
		"min":      {"nn*", number, library(stdlib.MinFunc)},
		"parseint": {"sn", number, parseint},
		"pow":      {"nn", number, library(stdlib.PowFunc)},
		"signum":   {"n", number, library(stdlib.SignumFunc)},
		"sum":      {"l", number, onKnown(sum)},

		// Text.
		"chomp":       {"s", text, chomp},
		"endswith":    {"ss", boolean, textTest(value.Value.HasSuffix)},
		"format":      {"sz*", text, format},
		"formatdate":  {"ss", text, library(stdlib.FormatDateFunc)},
		"formatlist":  {"sz*", texts, formatlist},
		"indent":      {"ns", text, indent},
		"join":        {"sll*", text, join},
		"lower":       {"s", text, mapText(strings.ToLower)},
		"regex":       {"ss", nil, regex},
		"regexall":    {"ss", list, regexall},
		"replace":     {"sss", text, replace},
		"split":       {"ss", texts, onKnown(split)},
		"startswith":  {"ss", boolean, textTest(value.Value.HasPrefix)},
		"strcontains": {"ss", boolean, textTest(value.Value.Contains)},
		"strrev":      {"s", text, library(stdlib.ReverseFunc)},
		"substr":      {"snn", text, library(stdlib.SubstrFunc)},
		"timeadd":     {"ss", text, library(stdlib.TimeAddFunc)},
		"title":       {"s", text, library(stdlib.TitleFunc)},
		"trim":        {"ss", text, library(stdlib.TrimFunc)},
		"trimprefix":  {"ss", text, trimprefix},
		"trimspace":   {"s", text, trimspace},
		"trimsuffix":  {"ss", text, trimsuffix},
		"upper":       {"s", text, mapText(strings.ToUpper)},

		// Lists.
		"alltrue":      {"l", boolean, allOrAny(value.All)},
		"anytrue":      {"l", boolean, allOrAny(value.Any)},
		"chunklist":    {"ln", list, chunklist},
		"coalesce":     {"zz*", nil, coalesce},
		"coalescelist": {"zz*", list, coalescelist},
		"compact":      {"l", texts, compact},
		"concat":       {"ll*", list, concat},
		"contains":     {"lz", boolean, contains},
		"distinct":     {"l", list, distinct},
		"element":      {"ln", nil, element},
		"flatten":      {"l", list, flatten},
		"index":        {"lz", number, index},
		"length":       {"a", number, length},
		"list":         {"z*", list, legacyList},
		"matchkeys":    {"lll", list, matchkeys},
		"one":          {"l", nil, one},
		"range":        {"nn*", list, library(stdlib.RangeFunc)},
		"reverse":      {"l", list, reverse},
		"slice":        {"lnn", list, slice},
		"sort":         {"l", texts, sortStrings},

		// Maps and sets.
		"keys":            {"m", texts, keys},
		"lookup":          {"msz?", nil, lookup},
		"map":             {"z*", mapping, legacyMap},
		"merge":           {"z*", mapping, merge},
		"setintersection": {"ll*", set, setFilter(value.Yes)},
		"setproduct":      {"lll*", nil, setproduct},
		"setsubtract":     {"ll", set, setFilter(value.No)},
		"setunion":        {"ll*", set, setunion},
		"transpose":       {"m", mapping, onKnown(transpose)},
		"values":          {"m", list, values},
		"zipmap":          {"ll", mapping, zipmap},

		// Types.
		"ephemeralasnull": {"z", nil, call.unknown},
		"issensitive":     {"z", boolean, call.unknown},
		"nonsensitive":    {"z", nil, nonsensitive},
		"sensitive":       {"z", nil, sensitive},
		"tobool":          {"z", boolean, convert},
		"tolist":          {"z", list, convert},
		"tomap":           {"z", mapping, convert},
		"tonumber":        {"z", number, convert},
		"toset":           {"z", set, convert},
		"tostring":        {"z", text, convert},

		// Encodings.
		"base64decode":     {"s", text, base64decode},
		"base64encode":     {"s", text, base64encode},
		"base64gzip":       {"s", text, base64gzip},
		"csvdecode":        {"s", list, csvdecode},
		"jsondecode":       {"s", nil, jsondecode},
		"jsonencode":       {"z", text, jsonencode},
		"textdecodebase64": {"ss", text, call.unknown},
		"textencodebase64": {"ss", text, call.unknown},
		"urlencode":        {"s", text, mapText(url.QueryEscape)},
		"yamldecode":       {"s", nil, yamldecode},
		"yamlencode":       {"z", text, yamlencode},

		"provider::kubernetes::manifest_decode": {"s", nil, yamldecode},

		// Hashes.
		"base64sha256": {"s", text, digest(sha256.New, toBase64)},
		"base64sha512": {"s", text, digest(sha512.New, toBase64)},
		"md5":          {"s", text, digest(md5.New, toHex)},
		"sha1":         {"s", text, digest(sha1.New, toHex)},
		"sha256":       {"s", text, digest(sha256.New, toHex)},
		"sha512":       {"s", text, digest(sha512.New, toHex)},
		"uuidv5":       {"ss", text, call.unknown},

		// Files.
		"abspath":          {"s", text, call.unknown},
		"basename":         {"s", text, mapText(path.Base)},
		"dirname":          {"s", text, mapText(path.Dir)},
		"file":             {"s", text, file},
		"filebase64":       {"s", text, ofFile(base64encode)},
		"filebase64sha256": {"s", text, ofFile(digest(sha256.New, toBase64))},
		"filebase64sha512": {"s", text, ofFile(digest(sha512.New, toBase64))},
		"fileexists":       {"s", boolean, onKnown(fileexists)},
		"filemd5":          {"s", text, ofFile(digest(md5.New, toHex))},
		"fileset":          {"ss", set, onKnown(fileset)},
		"filesha1":         {"s", text, ofFile(digest(sha1.New, toHex))},
		"filesha256":       {"s", text, ofFile(digest(sha256.New, toHex))},
		"filesha512":       {"s", text, ofFile(digest(sha512.New, toHex))},
		"pathexpand":       {"s", text, onKnown(pathexpand)},
		"templatefile":     {"sm", text, templatefile},
		"templatestring":   {"sm", text, templatestring},

		// Networks.
		"cidrhost":    {"sn", text, network(cidr.HostFunc)},
		"cidrnetmask": {"s", text, network(cidr.NetmaskFunc)},
		"cidrsubnet":  {"snn", text, network(cidr.SubnetFunc)},
		"cidrsubnets": {"sn*", texts, cidrsubnets},

		// Results that differ between runs.
		"bcrypt":        {"sn?", text, impure},
		"plantimestamp": {"", text, impure},
		"timestamp":     {"", text, impure},
		"uuid":          {"", text, impure},
	}
})
