package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AccountAnnotations are the annotations of one service account, be it an object or one that a chart or an add-on makes.
type AccountAnnotations struct {
	By Subject
	// Owner names the account, the release or the add-on, for a message.
	Owner       string
	Annotations value.Value
}

// AccountAnnotations returns the annotations of every service account in sight.
func (m *Model) AccountAnnotations() []AccountAnnotations {
	var all []AccountAnnotations
	for _, o := range m.KubeObjects("ServiceAccount") {
		all = append(all, AccountAnnotations{o, `service account "` + o.Account().String() + `"`, o.Annotations})
	}
	for _, r := range where(m.Releases(), func(r *Release) bool { return !r.annotatedByModule() }) {
		for _, account := range r.accounts() {
			all = append(all, AccountAnnotations{r, `the service account of release "` + r.Name.String() + `"`, account.get("annotations")})
		}
	}
	for _, a := range m.Addons() {
		for _, annotations := range a.accountAnnotations() {
			all = append(all, AccountAnnotations{a, `the service account of add-on "` + a.Name.String() + `"`, annotations})
		}
	}
	return all
}

// accountAnnotations returns what the configuration puts on the account through which the add-on calls AWS.
func (a *Addon) accountAnnotations() []value.Value {
	if _, known := a.Account(); !known {
		return nil
	}
	settings := a.Settings()
	if settings.Kind() != value.Map {
		return nil
	}
	return []value.Value{settings.Get("controller", "serviceAccount", "annotations"), settings.Get("serviceAccount", "annotations")}
}

// annotatedByModule reports whether the release's module writes the role annotation over whatever the values say.
func (r *Release) annotatedByModule() bool {
	return r.Call != nil && r.Args.Get("set_irsa_names").IsEmpty() != value.Yes
}

// RenameAnnotation gives one of an account's annotations another key.
func RenameAnnotation(account AccountAnnotations, entry value.Entry, key string) edit.Change {
	old, _ := entry.Key.Text()
	if release, ok := account.By.(*Release); ok {
		for _, set := range release.Values().Sets {
			if last := len(set.Path) - 1; set.Name.Known() && set.Path[last] == old {
				return edit.SetString(set.Name, helm.Name(append(slices.Clone(set.Path[:last]), key)...))
			}
		}
	}
	return edit.First(edit.SetString(entry.Key, key), edit.RenameKey(entry.Value, key))
}
