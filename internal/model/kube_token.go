package model

import (
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	automountField = "automountServiceAccountToken"
	tokenFolder    = "/var/run/secrets/kubernetes.io/serviceaccount"
)

// Unsuffixed reports whether the object's resource type is one that provider 1.x has too.
func (o *KubeObject) Unsuffixed() bool { return o.Typed && !typeSuffix().MatchString(o.Object.Type) }

// MountsOwnToken says whether the pod gets an API token from a volume of its own.
func (w Workload) MountsOwnToken() value.Truth {
	return value.Any(w.Pod().Each("containers"), func(container Fields) value.Truth {
		return value.Any(container.Each("volumeMounts"), func(mount Fields) value.Truth { return mount.Field("mountPath").HasPrefix(tokenFolder) })
	}).Or(value.Any(w.Pod().Each("volumes"), func(volume Fields) value.Truth {
		return value.Any(volume.In("projected").Each("sources"), func(source Fields) value.Truth { return source.In("serviceAccountToken").Body.IsSet() })
	}))
}

func (w Workload) automount() value.Value { return w.Pod().Field(automountField) }

// AutomountWith returns the setting that decides whether the pods get an API token. Their own beats that of their
// account, and the provider always fills in that of a typed resource.
func (w Workload) AutomountWith(account *KubeObject) value.Value {
	if w.Typed {
		return w.automount()
	}
	return w.automount().Or(account.Field(automountField))
}

// MountToken gives the pods an API token, and none to the pods of an account that is granted nothing.
func (m *Model) MountToken(w Workload, account *KubeObject) edit.Change {
	own := w.AutomountWith(account)
	return m.editAlone(own, edit.Set(own, "true"), edit.SetBool(own, true), func(o *KubeObject) (value.Value, bool) {
		if path, runsPods := podTemplates[o.Kind]; runsPods {
			pods := Workload{o, o.In(path...)}
			return pods.automount(), m.BoundInRBAC(o.Target, pods.Account()) != nil
		}
		return o.Field(automountField), m.BoundInRBAC(o.Target, o.Account()) != nil
	})
}

// AutomountLeftOut is a typed resource that leaves it to the provider whether pods get an API token.
type AutomountLeftOut struct {
	*KubeObject
	Setting value.Value
	// Settable is false where the provider is too old to have the argument.
	Settable bool
}

// AutomountsLeftOut returns where the provider's default decides for an account's pods: in each pod spec, whose value
// wins, or else in the account.
func (m *Model) AutomountsLeftOut(account *KubeObject, pods []Workload) []AutomountLeftOut {
	var found []AutomountLeftOut
	accountDecides := len(pods) == 0
	for _, pod := range pods {
		switch {
		case !pod.automount().Unset() || pod.MountsOwnToken() != value.No || pod.Account().Is(account.Account()) != value.Yes:
		case pod.Typed:
			found = append(found, AutomountLeftOut{pod.KubeObject, pod.automount(), !m.ProviderVersion("kubernetes").Versions().Below("1.8")})
		default:
			accountDecides = true
		}
	}
	if own := account.Field(automountField); accountDecides && account.Typed && own.Unset() {
		found = append(found, AutomountLeftOut{account, own, true})
	}
	return found
}
